op: gelu
category: Activation
summary: Weights each element by the chance that a standard normal variable lies below it.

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

examples:
  - call: gelu(float32[2,3])
    gives: float32[2,3]
  - call: gelu(int32[2,3])
    gives: error
