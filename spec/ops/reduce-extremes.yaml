op: [reduceMax, reduceMin]
id: tensor-limits-reduction-reducemax-reducemin
category: Reduction
summary: Keeps one extreme value from each group of elements that `axes` spans.
members:
  reduceMax: Keeps the largest element along `axes`.
  reduceMin: Keeps the smallest element along `axes`.
options: MLReduceOptions

inputs:
  input:
    types: any
    ranks: N
    required:
      types: [requiredFloats, int32]
      ranks: 0 to 5

attributes:
  axes:
    description: The dimensions to reduce. Without it, all are reduced.
    type: list of uint
    optional: true
  keepDimensions:
    description: Whether a reduced dimension stays, with size 1.
    type: bool
    default: false

outputs:
  output:
    types: same as input
    ranks: N
    required:
      ranks: 0 to 5

steps: |
  return reduce(input, axes, keepDimensions)

examples:
  - call: reduceMax(float32[2,3,4], axes=[0, 2])
    gives: float32[3]
  - call: reduceMax(float32[2,3,4], keepDimensions=true)
    gives: float32[1,1,1]
  - call: reduceMax(float32[2,3,4], axes=[1, 1])
    gives: error
