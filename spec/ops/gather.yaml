op: gather
category: Indexing
summary: Picks the slices of `input` along `axis` that `indices` names.
description: A [scalar](#scalar) index removes the dimension, so a vector gives a scalar.
options: MLGatherOptions

inputs:
  input:
    types: any
    ranks: 1 to N
    required:
      types: [requiredFloats, int32, int8, uint8]
      ranks: 1 to 5
  indices:
    description: Positions along `axis`. Its shape takes the place of that dimension.
    types: indexTypes
    ranks: N
    required:
      types: int32
      ranks: 0 to 5

attributes:
  axis:
    description: The dimension that `indices` counts along.
    type: uint
    default: 0

outputs:
  output:
    types: same as input
    ranks: N
    required:
      ranks: 0 to 5

steps: |
  require axis < input.rank else "axis is not a dimension of input"
  let before = take(input.shape, axis)
  let after = drop(input.shape, axis + 1)
  return tensor(input.type, concat(before, indices.shape, after))

examples:
  - call: gather(float32[4,3], int32[2], axis=0)
    gives: float32[2,3]
  - call: gather(float32[4], int32[])
    gives: float32[]
  - call: gather(float32[4], int32[], axis=1)
    gives: error
