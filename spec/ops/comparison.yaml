op: [equal, notEqual, greater, greaterOrEqual, lesser, lesserOrEqual]
id: tensor-limits-elementwise-logical-equal-notequal-greater-greaterorequal-lesser-lesserorequal
category: Comparison and logic
summary: Compares the [broadcast](#broadcast) elements of `a` and `b`, and gives 1 for true and 0 for false.
members:
  equal: Tests whether `a` equals `b`.
  notEqual: Tests whether `a` differs from `b`.
  greater: Tests whether `a` is above `b`.
  greaterOrEqual: Tests whether `a` is at least `b`.
  lesser: Tests whether `a` is below `b`.
  lesserOrEqual: Tests whether `a` is at most `b`.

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
    types: uint8
    ranks: N
    required:
      ranks: 0 to 5

steps: |
  return tensor(uint8, broadcast(a.shape, b.shape))

decomposition:
  notEqual: |
    return op.logicalNot(op.equal(a, b))
  greaterOrEqual: |
    return op.logicalOr(op.greater(a, b), op.equal(a, b))

examples:
  - call: equal(float32[2,1,4], float32[3,1])
    gives: uint8[2,3,4]
  - call: greater(float32[2], int32[2])
    gives: error
