op: [GreaterOrEqual, LessOrEqual]
category: Logic
since: 16
summary: Tests the order of two numbers, and lets a tie pass.
members:
  GreaterOrEqual: Tells where `A` is at least `B`.
  LessOrEqual: Tells where `A` is at most `B`.

typeVariables:
  T: numbers
  T1: bool

inputs:
  A: { types: T, ranks: N }
  B: { types: T, ranks: N }

outputs:
  C:
    types: T1
    ranks: max(A.rank, B.rank)

steps: |
  return tensor(bool, broadcast(A.shape, B.shape))

decomposition:
  GreaterOrEqual: |
    return op.Or(op.Greater(A, B), op.Equal(A, B))
  LessOrEqual: |
    return op.Or(op.Less(A, B), op.Equal(A, B))

examples:
  - call: LessOrEqual(int32[4,1], int32[5])
    gives: bool[4,5]
