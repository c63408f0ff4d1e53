op: elu
category: Activation
summary: Keeps positive elements, and bends each negative x to α(eˣ - 1).
options: MLEluOptions

inputs:
  input:
    types: floats
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5

attributes:
  alpha:
    description: The factor α. Very negative elements approach its opposite.
    type: float
    default: 1

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  return input

decomposition: |
  let negativePart = op.linear(op.exp(op.clamp(input, maxValue=0)), alpha=alpha, beta=-alpha)
  return op.add(op.relu(input), negativePart)

examples:
  - call: elu(float32[2,3])
    gives: float32[2,3]
  - call: elu(int32[2,3])
    gives: error
