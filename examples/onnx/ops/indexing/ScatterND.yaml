op: ScatterND
category: Indexing
since: 29
summary: Overwrites whole slices in a copy of `data`, at the coordinates that `indices` holds.

typeVariables:
  T: basicTypes
  Tind: indexTypes

inputs:
  data: { types: T, ranks: 1 to N }
  indices: { types: Tind, ranks: 1 to N }
  updates: { types: T, ranks: indices.rank - 1 to data.rank + indices.rank - 1 }

attributes:
  reduction:
    description: How an update is combined with the element in its place. With `none`, it replaces it.
    type: [none, add, mul, max, min, mean]
    default: none

outputs:
  output: { types: T, ranks: same as data }

steps: |
  require reduction != "mean" or T in numbers else "a mean needs integers or floats"
  require updates.shape == slicesShape(data, indices, 0) else "updates is not one slice for each list of coordinates"
  return data

examples:
  - call: ScatterND(float[4,5,6], int64[3,2], float[3,6])
    gives: float[4,5,6]
  - call: ScatterND(float[4,5,6], int64[3,2], float[3,5])
    gives: error
