op: Size
category: Shape
since: 25
summary: Counts the elements of `data`.

typeVariables:
  T: [basicTypes, narrowTypes]
  T1: int64

inputs:
  data: { types: T, ranks: N }

outputs:
  size: { types: T1, ranks: 0 }

steps: |
  return tensor(int64, [])

examples:
  - call: Size(float[2,3])
    gives: int64[]
