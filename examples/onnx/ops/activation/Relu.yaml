op: Relu
category: Activation
since: 14
summary: Replaces negative elements with 0.

typeVariables:
  T: [floats, signedIntegers]

inputs:
  X: { types: T, ranks: N }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

decomposition: |
  let zero = tensor(T, [])
  return op.Clip(X, min=zero)

examples:
  - call: Relu(float[2,3])
    gives: float[2,3]
  - call: Relu(uint8[2,3])
    gives: error
