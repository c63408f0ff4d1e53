op: linear
category: Activation
summary: Scales every element by `alpha`, then adds `beta`.
options: MLLinearOptions

inputs:
  input:
    types: floats
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5

attributes:
  alpha:
    description: The factor.
    type: float
    default: 1
  beta:
    description: The offset.
    type: float
    default: 0

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  return input

decomposition: |
  let slope = tensor(input.type, []) # It holds alpha.
  let offset = tensor(input.type, []) # It holds beta.
  return op.add(op.mul(input, slope), offset)

examples:
  - call: linear(float32[2,3])
    gives: float32[2,3]
  - call: linear(int32[2,3])
    gives: error
