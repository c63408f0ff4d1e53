op: [reduceL2, reduceLogSum, reduceLogSumExp, reduceMean]
id: tensor-limits-reduction-reducel2-reducelogsum-reducelogsumexp-reducemean
category: Reduction
summary: Summarizes the elements along `axes` by a measure that needs real numbers.
members:
  reduceL2: Takes the Euclidean length along `axes`.
  reduceLogSum: Takes the logarithm of the total along `axes`.
  reduceLogSumExp: Adds up the exponential of each element along `axes`, then takes the logarithm.
  reduceMean: Averages the elements along `axes`.
options: MLReduceOptions

inputs:
  input:
    types: floats
    ranks: N
    required:
      types: requiredFloats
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
  reduceL2: |
    return op.sqrt(op.reduceSumSquare(input, axes=axes, keepDimensions=keepDimensions))
  reduceLogSum: |
    return op.log(op.reduceSum(input, axes=axes, keepDimensions=keepDimensions))

examples:
  - call: reduceL2(float32[2,3,4], axes=[0, 2])
    gives: float32[3]
  - call: reduceL2(float32[2,3,4], keepDimensions=true)
    gives: float32[1,1,1]
  - call: reduceL2(float32[2,3,4], axes=[1, 1])
    gives: error
