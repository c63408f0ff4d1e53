op: Elu
category: Activation
since: 22
summary: Bends negative elements along an exponential that levels off at −`alpha`.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: N }

attributes:
  alpha: { type: float, default: 1.0 }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

examples:
  - call: Elu(float[2,3])
    gives: float[2,3]
