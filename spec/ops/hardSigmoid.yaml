op: hardSigmoid
category: Activation
summary: Maps each element x to αx + β, held between 0 and 1.
options: MLHardSigmoidOptions

inputs:
  input:
    types: floats
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5

attributes:
  alpha:
    description: The slope α.
    type: float
    default: 0.2
  beta:
    description: The offset β.
    type: float
    default: 0.5

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  return input

decomposition: |
  return op.clamp(op.linear(input, alpha=alpha, beta=beta), minValue=0, maxValue=1)

examples:
  - call: hardSigmoid(float32[2,3])
    gives: float32[2,3]
  - call: hardSigmoid(int32[2,3])
    gives: error
