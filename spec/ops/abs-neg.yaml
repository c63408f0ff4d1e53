op: [abs, neg]
id: tensor-limits-elementwise-unary-abs-neg
category: Element-wise arithmetic
summary: Drops or flips the signs in `input`.
members:
  abs: Takes the magnitude of each element.
  neg: Flips the sign of each element.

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
  - call: abs(float32[2,3])
    gives: float32[2,3]
  - call: neg(uint32[2,3])
    gives: error
