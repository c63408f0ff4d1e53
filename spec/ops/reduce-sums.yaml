op: [reduceL1, reduceSum, reduceSumSquare]
id: tensor-limits-reduction-reducel1-reducesum-reducesumsquare
category: Reduction
summary: Collapses `axes` into a total.
members:
  reduceL1: Adds up the magnitudes along `axes`.
  reduceSum: Adds up the elements along `axes`.
  reduceSumSquare: Adds up the squares along `axes`.
options: MLReduceOptions

inputs:
  input:
    types: summable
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

decomposition:
  reduceL1: |
    # An unsigned number is its own magnitude, and abs doesn't take one.
    let magnitudes = if input.type in signed then op.abs(input) else input
    return op.reduceSum(magnitudes, axes=axes, keepDimensions=keepDimensions)
  reduceSumSquare: |
    return op.reduceSum(op.mul(input, input), axes=axes, keepDimensions=keepDimensions)

examples:
  - call: reduceL1(float32[2,3,4], axes=[0, 2])
    gives: float32[3]
  - call: reduceL1(float32[2,3,4], keepDimensions=true)
    gives: float32[1,1,1]
  - call: reduceL1(float32[2,3,4], axes=[1, 1])
    gives: error
