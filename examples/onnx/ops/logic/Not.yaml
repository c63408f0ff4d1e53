op: Not
category: Logic
since: 1
summary: Swaps true and false.

typeVariables:
  T: bool

inputs:
  X: { types: T, ranks: N }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

examples:
  - call: Not(bool[2,3])
    gives: bool[2,3]
