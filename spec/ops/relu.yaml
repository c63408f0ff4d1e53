op: relu
category: Activation
summary: Replaces each negative element with zero.

inputs:
  input:
    types: signed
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

decomposition: |
  let zero = tensor(input.type, [])
  return op.max(input, zero)

examples:
  - call: relu(float32[2,3])
    gives: float32[2,3]
  - call: relu(uint8[2,3])
    gives: error
