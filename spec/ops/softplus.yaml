op: softplus
category: Activation
summary: "Gives the natural logarithm of 1 + eˣ for each element x: a smooth form of `relu`."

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
  return op.log(op.add(op.exp(input), one))

examples:
  - call: softplus(float32[2,3])
    gives: float32[2,3]
  - call: softplus(int32[2,3])
    gives: error
