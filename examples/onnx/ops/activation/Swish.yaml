op: Swish
category: Activation
since: 24
summary: Multiplies each element by the `Sigmoid` of `alpha` times itself.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: N }

attributes:
  alpha: { type: float, default: 1.0 }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

decomposition: |
  let factor = tensor(T, []) # It holds alpha.
  return op.Mul(X, op.Sigmoid(op.Mul(X, factor)))

examples:
  - call: Swish(float[2,3])
    gives: float[2,3]
