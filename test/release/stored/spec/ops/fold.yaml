op: [foldSum, foldMax]
category: Reductions
summary: Folds each [lane]() of `input` into one element.
members:
  foldSum: Adds the elements.
  foldMax: Takes the largest element.
description: |
  It works lanewise, and drops `axis`.
inputs:
  input:
    types: [floats, int32]
    ranks: 1 to N
    required: {types: [float32], ranks: 1 to 4}
    description: The tensor to fold.
  start: {types: same as input, ranks: 0, optional: true}
attributes:
  axis: {type: uint, default: 0, description: The axis to drop.}
  order: {type: [forward, backward], default: forward}
outputs:
  output: {types: same as input, ranks: input.rank - 1}
steps: |
  require axis < input.rank else "axis is not a dimension of input"
  return tensor(input.type, without(input.shape, axis))
examples:
  - call: foldSum(float32[4,3], axis=1)
    gives: float32[4]
  - call: foldMax(float32[4], axis=1)
    gives: error
