op: tanh
category: Activation
summary: Takes the hyperbolic tangent of each element.

inputs:
  input:
    types: floats
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  return input

decomposition: |
  # This is 2 * sigmoid(2 * input) - 1.
  return op.linear(op.sigmoid(op.linear(input, alpha=2)), alpha=2, beta=-1)

examples:
  - call: tanh(float32[2,3])
    gives: float32[2,3]
  - call: tanh(int32[2,3])
    gives: error
