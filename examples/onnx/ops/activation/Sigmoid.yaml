op: Sigmoid
category: Activation
since: 13
summary: Squeezes each element into the range from 0 to 1, along the logistic curve.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: N }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

decomposition: |
  let one = tensor(T, [])
  return op.Reciprocal(op.Add(op.Exp(op.Neg(X)), one))

examples:
  - call: Sigmoid(float[2,3])
    gives: float[2,3]
