op: QLinearMatMul
category: Quantization
since: 21
summary: Multiplies quantized matrices as `MatMul` would, and quantizes the product.

typeVariables:
  TS: [float, float16, bfloat16]
  T1: [int8, uint8, float8s]
  T2: [int8, uint8, float8s]
  T3: [int8, uint8, float8s]

inputs:
  a: { types: T1, ranks: 1 to N }
  a_scale:
    description: One number, or one for each row.
    types: TS
    ranks: N
  a_zero_point: { types: T1, ranks: same as a_scale }
  b: { types: T2, ranks: 1 to N }
  b_scale:
    description: One number, or one for each column.
    types: TS
    ranks: N
  b_zero_point: { types: T2, ranks: same as b_scale }
  y_scale: { types: TS, ranks: N }
  y_zero_point: { types: T3, ranks: same as y_scale }

outputs:
  y:
    types: T3
    ranks: if min(a.rank, b.rank) == 1 then a.rank + b.rank - 2 else max(a.rank, b.rank)

steps: |
  require isSingle(a_scale) or isPerRow(a_scale, a.shape) else "a_scale is neither one number nor one for each row"
  require isSingle(b_scale) or isPerColumn(b_scale, b.shape)
    else "b_scale is neither one number nor one for each column"
  require a_zero_point.shape == a_scale.shape else "a_zero_point and a_scale differ in shape"
  require b_zero_point.shape == b_scale.shape else "b_zero_point and b_scale differ in shape"
  require y_zero_point.shape == y_scale.shape else "y_zero_point and y_scale differ in shape"
  return tensor(T3, matrixProductShape(a.shape, b.shape))

examples:
  - call: QLinearMatMul(uint8[2,4], float[], uint8[], int8[4,3], float[3], int8[3], float[], uint8[])
    gives: uint8[2,3]
  - call: QLinearMatMul(uint8[2,4], float[], uint8[], int8[4,3], float[4], int8[4], float[], uint8[])
    gives: error
