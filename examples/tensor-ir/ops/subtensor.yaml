op: subtensor
category: Slices
summary: Copies a [window]() of `source` into a new tensor.
description: |
  It takes these arguments:

  - `source`: the tensor to copy from.
  - `offsets`: the index at which each dimension starts.
  - `sizes`: how many elements each dimension keeps.
  - `strides`: the step between those elements.

  A subtensor result has storage of its own, so no later write can change it.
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
  - call: subtensor(bf16[8,16,4], offsets=[0, 2, 0], sizes=[8, 1, 4], strides=[1, 1, 1])
    gives: bf16[8,1,4]
  - call: subtensor(bf16[8,16], offsets=[0], sizes=[8], strides=[1])
    gives: error
