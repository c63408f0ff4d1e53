op: MatMulInteger
category: Quantization
since: 10
summary: Gives the 32-bit matrix product of 8-bit integers, from which their zero points are first taken.

typeVariables:
  T1: [int8, uint8]
  T2: [int8, uint8]
  T3: int32

inputs:
  A: { types: T1, ranks: 1 to N }
  B: { types: T2, ranks: 1 to N }
  a_zero_point:
    description: One number, or one for each row.
    types: T1
    ranks: N
    optional: true
  b_zero_point:
    description: One number, or one for each column.
    types: T2
    ranks: N
    optional: true

outputs:
  Y:
    types: T3
    ranks: if min(A.rank, B.rank) == 1 then A.rank + B.rank - 2 else max(A.rank, B.rank)

steps: |
  require not given(a_zero_point) or isSingle(a_zero_point) or isPerRow(a_zero_point, A.shape)
    else "a_zero_point is neither one number nor one for each row"
  require not given(b_zero_point) or isSingle(b_zero_point) or isPerColumn(b_zero_point, B.shape)
    else "b_zero_point is neither one number nor one for each column"
  return tensor(int32, matrixProductShape(A.shape, B.shape))

examples:
  - call: MatMulInteger(uint8[5,2,4], int8[4,3], a_zero_point=uint8[5,2,1])
    gives: int32[5,2,3]
  - call: MatMulInteger(uint8[2,4], int8[3,4])
    gives: error
