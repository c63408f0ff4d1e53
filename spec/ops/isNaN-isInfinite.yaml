op: [isNaN, isInfinite]
id: tensor-limits-elementwise-logical-isnan-isinfinite
category: Comparison and logic
summary: Marks special floating-point values with 1, and all others with 0.
members:
  isNaN: Marks the elements that are not a number.
  isInfinite: Marks the infinities, of either sign.

inputs:
  a:
    types: floats
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5

outputs:
  output:
    types: uint8
    ranks: N
    required:
      ranks: 0 to 5

steps: |
  return tensor(uint8, a.shape)

decomposition:
  isNaN: |
    return op.notEqual(a, a)
  isInfinite: |
    let infinity = tensor(a.type, [])
    return op.equal(op.abs(a), infinity)

examples:
  - call: isNaN(float32[2,3])
    gives: uint8[2,3]
  - call: isInfinite(int32[2,3])
    gives: error
