op: softsign
category: Activation
summary: Divides each element by one more than its magnitude.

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

decomposition: |
  let one = tensor(input.type, [])
  return op.div(input, op.add(op.abs(input), one))

examples:
  - call: softsign(float32[2,3])
    gives: float32[2,3]
  - call: softsign(int32[2,3])
    gives: error
