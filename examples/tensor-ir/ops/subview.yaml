op: subview
category: Slices
summary: Makes an [alias]() of a [window]() of `source`, without copying it.
description: |
  It takes these arguments:

  - `source`: the tensor whose storage is shared.
  - `offsets`: the index at which each dimension starts.
  - `sizes`: how many elements each dimension keeps.
  - `strides`: the step between those elements.

  A write to the output changes `source`. For a value of its own, use `subtensor`.
inputs:
  source:
    types: any
    ranks: 1 to N
attributes:
  offsets: { type: list of uint }
  sizes: { type: list of uint }
  strides: { type: list of uint }
outputs:
  result:
    types: same as source
    ranks: same as source
steps: |
  return windowOf(source, offsets, sizes, strides)
examples:
  - call: subview(f32[8,16], offsets=[0, 4], sizes=[4, 4], strides=[2, 1])
    gives: f32[4,4]
  - call: subview(f32[8], offsets=[2], sizes=[4], strides=[2])
    gives: error
