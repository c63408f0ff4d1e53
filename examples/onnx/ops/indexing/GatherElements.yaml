op: GatherElements
category: Indexing
since: 13
summary: Reads one element for each index, which gives its position along `axis`.

typeVariables:
  T: basicTypes
  Tind: indexTypes

inputs:
  data: { types: T, ranks: 1 to N }
  indices: { types: Tind, ranks: same as data }

attributes:
  axis: { type: int64, default: 0 }

outputs:
  output: { types: T, ranks: same as data }

steps: |
  return tensor(T, elementsShape(data, indices, axis))

examples:
  - call: GatherElements(float[3,4], int64[2,7], axis=1)
    gives: float[2,7]
  - call: GatherElements(float[3,4], int64[2,7])
    gives: error
