op: MatMul
category: Matrix
since: 13
summary: Multiplies matrices, or stacks of them that [broadcast]().
description: Either input may be a vector, which adds no dimension to the product.

typeVariables:
  T: [floats, wideIntegers]

inputs:
  A: { types: T, ranks: 1 to N }
  B: { types: T, ranks: 1 to N }

outputs:
  Y:
    types: T
    ranks: if min(A.rank, B.rank) == 1 then A.rank + B.rank - 2 else max(A.rank, B.rank)

steps: |
  return tensor(T, matrixProductShape(A.shape, B.shape))

examples:
  - call: MatMul(float[5,2,3], float[3,4])
    gives: float[5,2,4]
  - call: MatMul(float[3], float[3])
    gives: float[]
  - call: MatMul(float[2,3], float[2,3])
    gives: error
