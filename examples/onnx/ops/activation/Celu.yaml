op: Celu
category: Activation
since: 28
summary: Is a form of `Elu` whose slope has no jump at 0, whatever `alpha` is.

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
  - call: Celu(float[2,3], alpha=2)
    gives: float[2,3]
