op: identity
id: tensor-limits-elementwise-unary-identity
category: Element-wise arithmetic
summary: Copies `input` unchanged.

inputs:
  input:
    types: any
    ranks: N
    required:
      types: [requiredFloats, int32]
      ranks: 0 to 5

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  return input

examples:
  - call: identity(int64[2,3])
    gives: int64[2,3]
  - call: identity(float32[2,0])
    gives: error
