op: slice
category: Indexing
summary: Cuts a box out of `input`, and may skip elements within it.
options: MLSliceOptions

inputs:
  input:
    types: any
    ranks: N
    required:
      types: [requiredFloats, int32, int8, uint8]
      ranks: 0 to 5

attributes:
  starts:
    description: Where the box begins in each dimension.
    type: list of uint
  sizes:
    description: How far the box extends in each dimension, skipped elements included.
    type: list of uint
  strides:
    description: The distance between the elements taken in each dimension. Without it, 1.
    type: list of uint
    optional: true

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  let axes = range(input.rank)
  let strides = if given(strides) then strides else [1 for axis in axes]
  require size(starts) == input.rank else "starts is not one number for each dimension"
  require size(sizes) == input.rank else "sizes is not one number for each dimension"
  require size(strides) == input.rank else "strides is not one number for each dimension"
  require 0 not in sizes else "a size is 0"
  require 0 not in strides else "a stride is 0"
  require all([starts[axis] + sizes[axis] <= input.shape[axis] for axis in axes]) else "the box ends outside input"
  return tensor(input.type, [ceilDiv(sizes[axis], strides[axis]) for axis in axes])

examples:
  - call: slice(float32[4,6], starts=[1, 0], sizes=[2, 5], strides=[1, 2])
    gives: float32[2,3]
  - call: slice(float32[4,6], starts=[3, 0], sizes=[2, 5])
    gives: error
