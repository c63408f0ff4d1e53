op: logicalNot
id: tensor-limits-elementwise-logical-logicalnot
category: Comparison and logic
summary: Gives 1 where `a` is zero, and 0 elsewhere.

inputs:
  a:
    types: uint8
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
  return a

decomposition: |
  let zero = tensor(uint8, [])
  return op.equal(a, zero)

examples:
  - call: logicalNot(uint8[2,3])
    gives: uint8[2,3]
  - call: logicalNot(float32[2,3])
    gives: error
