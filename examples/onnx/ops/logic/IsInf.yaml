op: IsInf
category: Logic
since: 20
summary: Finds infinities of either sign, or of just one.

typeVariables:
  T1: [floats, float8s]
  T2: bool

inputs:
  X: { types: T1, ranks: N }

attributes:
  detect_negative:
    description: A [flag]() for whether −∞ counts.
    type: int64
    default: 1
  detect_positive:
    description: A [flag]() for whether +∞ counts.
    type: int64
    default: 1

outputs:
  Y: { types: T2, ranks: same as X }

steps: |
  return tensor(bool, X.shape)

examples:
  - call: IsInf(double[4], detect_negative=0)
    gives: bool[4]
