op: Gelu
category: Activation
since: 20
summary: Weights each element by the chance that a standard normal variable is below it.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: N }

attributes:
  approximate: { type: [none, tanh], default: none }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

examples:
  - call: Gelu(float[2,3], approximate="tanh")
    gives: float[2,3]
