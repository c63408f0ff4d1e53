op: Pow
category: Math
since: 15
summary: Raises `X` to the power `Y`, which may have another data type.

typeVariables:
  T: [floats, indexTypes]
  T1: numbers

inputs:
  X: { types: T, ranks: N }
  Y: { types: T1, ranks: N }

outputs:
  Z:
    types: T
    ranks: max(X.rank, Y.rank)

steps: |
  return tensor(T, broadcast(X.shape, Y.shape))

examples:
  - call: Pow(float[2,3], uint8[])
    gives: float[2,3]
