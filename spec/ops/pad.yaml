op: pad
category: Shape
summary: Adds a border at both ends of each dimension.
options: MLPadOptions

inputs:
  input:
    types: any
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5

attributes:
  beginningPadding:
    description: How many elements go before each dimension.
    type: list of uint
  endingPadding:
    description: How many elements go after each dimension.
    type: list of uint
  mode:
    description: Whether the border holds `value`, repeats the edge, or mirrors the inside.
    type: [constant, edge, reflection]
    default: constant
  value:
    description: What fills a constant border.
    type: unrestricted float
    default: 0

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  let axes = range(input.rank)
  require size(beginningPadding) == input.rank else "beginningPadding is not one number for each dimension"
  require size(endingPadding) == input.rank else "endingPadding is not one number for each dimension"
  require mode != "reflection" or all([
    beginningPadding[axis] < input.shape[axis] and endingPadding[axis] < input.shape[axis] for axis in axes
  ]) else "a reflected border is not narrower than its dimension"
  let shape = [input.shape[axis] + beginningPadding[axis] + endingPadding[axis] for axis in axes]
  require areValidDimensions(shape) else "a padded dimension is too large"
  return tensor(input.type, shape)

examples:
  - call: pad(float32[2,3], beginningPadding=[1, 2], endingPadding=[1, 2])
    gives: float32[4,7]
  - call: pad(float32[2,3], beginningPadding=[2, 0], endingPadding=[0, 0], mode="reflection")
    gives: error
