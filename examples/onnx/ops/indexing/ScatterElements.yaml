op: ScatterElements
category: Indexing
since: 29
summary: Copies `data`, and writes each of `updates` where `GatherElements` would read.

typeVariables:
  T: basicTypes
  Tind: indexTypes

inputs:
  data: { types: T, ranks: 1 to N }
  indices: { types: Tind, ranks: same as data }
  updates: { types: T, ranks: same as data }

attributes:
  axis: { type: int64, default: 0 }
  reduction:
    description: How an update is combined with the element in its place. With `none`, it replaces it.
    type: [none, add, mul, max, min, mean]
    default: none

outputs:
  output: { types: T, ranks: same as data }

steps: |
  require reduction != "mean" or T in numbers else "a mean needs integers or floats"
  require updates.shape == elementsShape(data, indices, axis) else "updates and indices differ in shape"
  return data

examples:
  - call: ScatterElements(float[3,4], int64[2,4], float[2,4])
    gives: float[3,4]
  - call: ScatterElements(bool[3], int64[2], bool[2], reduction="mean")
    gives: error
