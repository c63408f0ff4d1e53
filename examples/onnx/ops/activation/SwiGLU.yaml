op: SwiGLU
category: Activation
since: 28
summary: Lets each element of `B` through in proportion to the `Swish` of `A`.

typeVariables:
  T: floats

inputs:
  A: { types: T, ranks: N }
  B: { types: T, ranks: same as A }

attributes:
  alpha: { type: float, default: 1 }

outputs:
  Y: { types: T, ranks: same as A }

steps: |
  require A.shape == B.shape else "A and B differ in shape"
  return A

decomposition: |
  return op.Mul(op.Swish(A, alpha=alpha), B)

examples:
  - call: SwiGLU(float[2,8], float[2,8])
    gives: float[2,8]
  - call: SwiGLU(float[2,8], float[2,1])
    gives: error
