op: prelu
category: Activation
summary: Multiplies each negative element by its own `slope`, after the two are [broadcast](#broadcast) together.

inputs:
  input:
    types: signed
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5
  slope:
    description: The factors for elements below zero.
    types: same as input
    ranks: N
    required:
      ranks: 0 to 5

outputs:
  output:
    types: same as input
    ranks: N
    required:
      ranks: 0 to 5

steps: |
  return tensor(input.type, broadcast(input.shape, slope.shape))

examples:
  - call: prelu(float32[2,3,4], float32[3,1])
    gives: float32[2,3,4]
  - call: prelu(float32[2,3,4], float32[3])
    gives: error
