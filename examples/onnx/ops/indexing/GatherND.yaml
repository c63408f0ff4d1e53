op: GatherND
category: Indexing
since: 29
summary: Looks up slices of `data` by the coordinates in the last dimension of `indices`.

typeVariables:
  T: basicTypes
  Tind: indexTypes

inputs:
  data: { types: T, ranks: 1 to N }
  indices: { types: Tind, ranks: 1 to N }

attributes:
  batch_dims:
    description: How many leading dimensions `data` and `indices` share. Coordinates start after them.
    type: int64
    default: 0

outputs:
  output: { types: T, ranks: indices.rank - 1 to data.rank + indices.rank - 2 }

steps: |
  require 0 <= batch_dims < min(data.rank, indices.rank) else "batch_dims is out of range"
  require take(data.shape, batch_dims) == take(indices.shape, batch_dims)
    else "data and indices differ in a batch dimension"
  require indices.shape[indices.rank - 1] >= 1 else "indices gives no coordinates"
  return tensor(T, slicesShape(data, indices, batch_dims))

examples:
  - call: GatherND(float[4,5,6], int64[3,2])
    gives: float[3,6]
  - call: GatherND(float[4,5,6], int64[4,1], batch_dims=1)
    gives: float[4,6]
