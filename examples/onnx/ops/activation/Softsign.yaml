op: Softsign
category: Activation
since: 22
summary: Divides each element by one more than its magnitude.

typeVariables:
  T: floats

inputs:
  input: { types: T, ranks: N }

outputs:
  output: { types: T, ranks: same as input }

steps: |
  return input

decomposition: |
  let one = tensor(T, [])
  return op.Div(input, op.Add(op.Abs(input), one))

examples:
  - call: Softsign(float[2,3])
    gives: float[2,3]
