op: TensorScatter
category: Indexing
since: 24
summary: Writes new positions of a sequence into a cache of fixed size.

typeVariables:
  T: [basicTypes, int4, uint4, float8s, float8e8m0, float4e2m1]

inputs:
  past_cache: { types: T, ranks: 2 to N }
  update: { types: T, ranks: same as past_cache }
  write_indices:
    description: Where the writing starts, for each batch. Without it, 0.
    types: int64
    ranks: 1
    optional: true

attributes:
  axis: { type: int64, default: -2 }
  mode:
    description: With `circular`, writing goes on at the start of the cache when it reaches the end.
    type: [linear, circular]
    default: linear

outputs:
  present_cache: { types: T, ranks: same as past_cache }

steps: |
  let axis = axisIndex(axis, past_cache.rank)
  require axis != 0 else "axis is the batch dimension"
  require update.shape == withDimension(past_cache.shape, axis, update.shape[axis])
    else "update and past_cache differ in a dimension other than axis"
  require update.shape[axis] <= past_cache.shape[axis] else "update is longer than past_cache"
  require shapeIfGiven(write_indices, [past_cache.shape[0]]) else "write_indices is not one index for each batch"
  return past_cache

examples:
  - call: TensorScatter(float[2,4,16,8], float[2,4,1,8], write_indices=int64[2])
    gives: float[2,4,16,8]
  - call: TensorScatter(float[2,16], float[2,1])
    gives: error
