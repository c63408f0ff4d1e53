op: [logicalAnd, logicalOr, logicalXor]
id: tensor-limits-elementwise-logical-logicaland-logicalor-logicalxor
category: Comparison and logic
summary: Joins two [broadcast](#broadcast) masks, in which any value but zero is true.
members:
  logicalAnd: Gives 1 where both `a` and `b` are true.
  logicalOr: Gives 1 where `a`, `b` or both are true.
  logicalXor: Gives 1 where exactly one of `a` and `b` is true.

inputs:
  a:
    types: uint8
    ranks: N
    required:
      ranks: 0 to 5
  b:
    types: same as a
    ranks: N
    required:
      ranks: 0 to 5

outputs:
  output:
    types: uint8
    ranks: N
    required:
      ranks: 0 to 5

steps: |
  return tensor(uint8, broadcast(a.shape, b.shape))

examples:
  - call: logicalAnd(uint8[2,1,4], uint8[3,1])
    gives: uint8[2,3,4]
  - call: logicalOr(int32[2], int32[2])
    gives: error
