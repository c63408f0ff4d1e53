op: Gather
category: Indexing
since: 13
summary: Picks the slices of `data` along `axis` that `indices` names.

typeVariables:
  T: basicTypes
  Tind: indexTypes

inputs:
  data: { types: T, ranks: 1 to N }
  indices: { types: Tind, ranks: N }

attributes:
  axis: { type: int64, default: 0 }

outputs:
  output: { types: T, ranks: data.rank + indices.rank - 1 }

steps: |
  let axis = axisIndex(axis, data.rank)
  return tensor(T, concat(take(data.shape, axis), indices.shape, drop(data.shape, axis + 1)))

examples:
  - call: Gather(float[4,3], int64[2,5], axis=-1)
    gives: float[4,2,5]
  - call: Gather(float[4,3], int32[])
    gives: float[3]
