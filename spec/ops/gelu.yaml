op: gelu
category: Activation
summary: Weights each element by the chance that a standard normal variable lies below it.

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
  let rootOfTwo = tensor(input.type, [])
  return op.mul(input, op.linear(op.erf(op.div(input, rootOfTwo)), alpha=0.5, beta=0.5))

examples:
  - call: gelu(float32[2,3])
    gives: float32[2,3]
  - call: gelu(int32[2,3])
    gives: error
