op: Abs
category: Math
since: 13
summary: Drops the sign of each element.

typeVariables:
  T: numbers

inputs:
  X: { types: T, ranks: N }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

examples:
  - call: Abs(int8[2,3])
    gives: int8[2,3]
