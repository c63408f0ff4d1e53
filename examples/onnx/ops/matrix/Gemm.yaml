op: Gemm
category: Matrix
since: 29
summary: Gives `alpha` times the product of `A` and `B`, plus `beta` times `C`.

typeVariables:
  T: [floats, wideIntegers]

inputs:
  A: { types: T, ranks: 1 to N }
  B: { types: T, ranks: 2 }
  C: { types: T, ranks: 0 to A.rank, optional: true }

attributes:
  alpha: { type: float, default: 1.0 }
  beta: { type: float, default: 1.0 }
  transA:
    description: A [flag]() that swaps the last two dimensions of `A`, unless it is a vector.
    type: int64
    default: 0
  transB:
    description: A [flag]() that swaps the two dimensions of `B`.
    type: int64
    default: 0

outputs:
  Y: { types: T, ranks: same as A }

steps: |
  let last = A.rank - 1
  let summed = if transA != 0 and A.rank > 1 then last - 1 else last
  let [rows, columns] = if transB != 0 then reverse(B.shape) else B.shape
  require A.shape[summed] == rows else "the columns of A do not match the rows of B"
  let shape = concat(take(A.shape, summed), drop(A.shape, summed + 1), [columns])
  require not given(C) or broadcastsTo(C.shape, shape) else "C does not broadcast to the product"
  return tensor(T, shape)

examples:
  - call: Gemm(float[2,3], float[3,4], C=float[4])
    gives: float[2,4]
  - call: Gemm(float[5,3,2], float[4,3], transA=1, transB=1)
    gives: float[5,2,4]
  - call: Gemm(float[2,3], float[3,4], C=float[3])
    gives: error
