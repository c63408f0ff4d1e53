op: gemm
category: Matrix
summary: Computes `alpha` times the matrix product of `a` and `b`, plus `beta` times `c`.
options: MLGemmOptions

inputs:
  a:
    types: floats
    ranks: 2
    required:
      types: requiredFloats
  b:
    types: same as a
    ranks: 2
  c:
    description: Is [broadcast](#broadcast) to the shape of the product, and added to it.
    optional: true
    types: same as a
    ranks: 0 to 2
    required:
      ranks: 0 to 2

attributes:
  alpha:
    description: The factor on the product.
    type: float
    default: 1
  beta:
    description: The factor on `c`.
    type: float
    default: 1
  aTranspose:
    description: Whether `a` is transposed first.
    type: bool
    default: false
  bTranspose:
    description: Whether `b` is transposed first.
    type: bool
    default: false

outputs:
  output:
    types: same as a
    ranks: 2

steps: |
  let [rows, aColumns] = if aTranspose then reverse(a.shape) else a.shape
  let [bRows, columns] = if bTranspose then reverse(b.shape) else b.shape
  require aColumns == bRows else "the columns of a do not match the rows of b"
  require not given(c) or broadcastsTo(c.shape, [rows, columns]) else "c does not broadcast to the product"
  return tensor(a.type, [rows, columns])

decomposition: |
  let left = if aTranspose then op.transpose(a) else a
  let right = if bTranspose then op.transpose(b) else b
  let scaled = op.linear(op.matmul(left, right), alpha=alpha)
  return if given(c) then op.add(scaled, op.linear(c, alpha=beta)) else scaled

examples:
  - call: gemm(float32[2,3], float32[3,4], c=float32[4])
    gives: float32[2,4]
  - call: gemm(float32[2,3], float32[4,3], bTranspose=true)
    gives: float32[2,4]
  - call: gemm(float32[2,3], float32[4,3])
    gives: error
