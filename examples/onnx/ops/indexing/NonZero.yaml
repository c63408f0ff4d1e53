op: NonZero
category: Indexing
since: 13
summary: Lists the coordinates of the elements other than zero, one column for each.

typeVariables:
  T: basicTypes

inputs:
  X: { types: T, ranks: N }

outputs:
  Y: { types: int64, ranks: 2 }

steps: |
  return tensor(int64, [X.rank, between(0, X.size)])

examples:
  - call: NonZero(float[2,3])
    gives: int64[2,0..6]
