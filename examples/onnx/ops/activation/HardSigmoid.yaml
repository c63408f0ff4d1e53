op: HardSigmoid
category: Activation
since: 22
summary: Follows the line of slope `alpha` and offset `beta`, cut off at 0 and 1.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: N }

attributes:
  alpha: { type: float, default: 0.2 }
  beta: { type: float, default: 0.5 }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

examples:
  - call: HardSigmoid(float[2,3])
    gives: float[2,3]
