op: Selu
category: Activation
since: 22
summary: Scales `Elu` by `gamma`. The defaults keep the mean and variance steady from layer to layer.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: N }

attributes:
  alpha: { type: float, default: 1.6732632 }
  gamma: { type: float, default: 1.050701 }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

examples:
  - call: Selu(float[2,3])
    gives: float[2,3]
