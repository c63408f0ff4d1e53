op: ThresholdedRelu
category: Activation
since: 22
summary: Zeroes whatever is not above `alpha`.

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
  let threshold = tensor(T, []) # It holds alpha.
  let zero = tensor(T, [])
  return op.Where(op.Greater(X, threshold), X, zero)

examples:
  - call: ThresholdedRelu(float[2,3])
    gives: float[2,3]
