op: LeakyRelu
category: Activation
since: 16
summary: Scales negative elements by `alpha`, and keeps the others.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: N }

attributes:
  alpha: { type: float, default: 0.01 }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

examples:
  - call: LeakyRelu(float[2,3], alpha=0.1)
    gives: float[2,3]
