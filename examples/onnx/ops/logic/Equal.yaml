op: Equal
category: Logic
since: 19
summary: Tells where `A` and `B` hold the same value.

typeVariables:
  T: [numbers, bool, string]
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
  - call: Equal(string[2,3], string[])
    gives: bool[2,3]
