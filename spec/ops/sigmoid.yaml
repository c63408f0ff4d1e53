op: sigmoid
category: Activation
summary: Squeezes each element x between 0 and 1, as 1 / (1 + e⁻ˣ).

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
  return op.reciprocal(op.add(op.exp(op.neg(input)), one))

examples:
  - call: sigmoid(float32[2,3])
    gives: float32[2,3]
  - call: sigmoid(int32[2,3])
    gives: error
