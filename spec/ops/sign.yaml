op: sign
id: tensor-limits-elementwise-unary-sign
category: Element-wise arithmetic
summary: Gives -1, 0 or 1 as an element is negative, zero or positive.

inputs:
  input:
    types: signed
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
  - call: sign(float32[2,3])
    gives: float32[2,3]
  - call: sign(uint32[2,3])
    gives: error
