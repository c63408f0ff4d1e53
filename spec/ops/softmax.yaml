op: softmax
category: Activation
summary: Turns the elements along `axis` into positive weights that sum to 1, each in proportion to its exponential.

inputs:
  input:
    types: floats
    ranks: 1 to N
    required:
      types: requiredFloats
      ranks: 1 to 5

attributes:
  axis:
    description: The dimension along which the weights sum to 1.
    type: uint

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  require axis < input.rank else "axis is not a dimension of input"
  return input

decomposition: |
  let exponentials = op.exp(op.sub(input, op.reduceMax(input, axes=[axis], keepDimensions=true)))
  return op.div(exponentials, op.reduceSum(exponentials, axes=[axis], keepDimensions=true))

examples:
  - call: softmax(float32[2,10], axis=1)
    gives: float32[2,10]
  - call: softmax(float32[2,10], axis=2)
    gives: error
