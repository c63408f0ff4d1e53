op: GeGLU
category: Activation
since: 29
summary: Multiplies `B` by a gate, the `Gelu` of `A`.

typeVariables:
  T: floats

inputs:
  A: { types: T, ranks: N }
  B: { types: T, ranks: same as A }

attributes:
  approximate: { type: [none, tanh], default: none }

outputs:
  Y: { types: T, ranks: same as A }

steps: |
  require A.shape == B.shape else "A and B differ in shape"
  return A

decomposition: |
  return op.Mul(op.Gelu(A, approximate=approximate), B)

examples:
  - call: GeGLU(float[2,8], float[2,8])
    gives: float[2,8]
  - call: GeGLU(float[2,8], float[1,8])
    gives: error
