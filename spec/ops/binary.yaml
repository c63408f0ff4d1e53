op: [add, sub, mul, div, max, min, pow]
id: tensor-limits-elementwise-binary
caption: Tensor limits for element-wise binary operations
category: Element-wise arithmetic
summary: Combines `a` and `b` element by element, after they are [broadcast](#broadcast) to one shape.
members:
  add: Adds `a` and `b`.
  sub: Subtracts `b` from `a`.
  mul: Multiplies `a` by `b`.
  div: Divides `a` by `b`.
  max: Takes the larger of `a` and `b`.
  min: Takes the smaller of `a` and `b`.
  pow: Raises `a` to the power `b`.

inputs:
  a:
    types: any
    ranks: N
    required:
      types: [requiredFloats, int32]
      ranks: 0 to 5
  b:
    types: same as a
    ranks: N
    required:
      ranks: 0 to 5

outputs:
  output:
    types: same as a
    ranks: N
    required:
      ranks: 0 to 5

steps: |
  return tensor(a.type, broadcast(a.shape, b.shape))

examples:
  - call: add(float32[2,1,4], float32[3,1])
    gives: float32[2,3,4]
  - call: mul(int32[2,3], int32[])
    gives: int32[2,3]
  - call: add(float32[2,3], float32[2])
    gives: error
