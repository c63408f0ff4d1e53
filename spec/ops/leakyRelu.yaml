op: leakyRelu
category: Activation
summary: Multiplies the negative elements by `alpha`, and leaves the others alone.
options: MLLeakyReluOptions

inputs:
  input:
    types: floats
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5

attributes:
  alpha:
    description: The slope below zero.
    type: float
    default: 0.01

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  return input

decomposition: |
  let negativePart = op.linear(op.clamp(input, maxValue=0), alpha=alpha)
  return op.add(op.relu(input), negativePart)

examples:
  - call: leakyRelu(float32[2,3])
    gives: float32[2,3]
  - call: leakyRelu(int32[2,3])
    gives: error
