op: IsNaN
category: Logic
since: 20
summary: Marks the elements that are not a number.

typeVariables:
  T1: [floats, float8s]
  T2: bool

inputs:
  X: { types: T1, ranks: N }

outputs:
  Y: { types: T2, ranks: same as X }

steps: |
  return tensor(bool, X.shape)

examples:
  - call: IsNaN(float[2,3])
    gives: bool[2,3]
