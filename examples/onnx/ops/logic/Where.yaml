op: Where
category: Logic
since: 16
summary: Chooses from `X` where `condition` is true, and from `Y` elsewhere.

typeVariables:
  B: bool
  T: basicTypes

inputs:
  condition: { types: B, ranks: N }
  X: { types: T, ranks: N }
  Y: { types: T, ranks: N }

outputs:
  output:
    types: T
    ranks: max(condition.rank, X.rank, Y.rank)

steps: |
  return tensor(T, broadcast(condition.shape, X.shape, Y.shape))

examples:
  - call: Where(bool[2,1], float[3], float[])
    gives: float[2,3]
