op: [Greater, Less]
category: Logic
since: 13
summary: Compares pairs of elements strictly.
members:
  Greater: Tells where `A` is above `B`.
  Less: Tells where `A` is below `B`.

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

examples:
  - call: Less(float[2,3], float[3])
    gives: bool[2,3]
