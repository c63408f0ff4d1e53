op: QuantizeLinear
category: Quantization
since: 28
summary: Divides by a scale, rounds, and adds a zero point, to fit a narrower type.

typeVariables:
  T1: [float, float16, bfloat16, int32]
  T2: [float, float16, bfloat16, int32, float8e8m0]
  T3: [int16, int8, uint16, uint8, float4e2m1, narrowIntegers, float8s, float6s]

inputs:
  x: { types: T1, ranks: N }
  y_scale:
    description: One number, one for each index along `axis`, or one for each block along it.
    types: T2
    ranks: 0 to max(x.rank, 1)
  y_zero_point:
    types: T3
    ranks: 0 to max(x.rank, 1)
    optional: true

attributes:
  axis: { type: int64, default: 1 }
  block_size:
    description: How many elements along `axis` share a scale. With 0, there are no blocks.
    type: int64
    default: 0
  output_dtype:
    description: Without it, the type of `y_zero_point`, or else `uint8`.
    type: T3
    optional: true
  precision: { type: dataType, optional: true }
  saturate: { type: int64, default: 1 }

outputs:
  y: { types: T3, ranks: same as x }

steps: |
  return tensor(if given(T3) then T3 else uint8, quantizedShape(x, y_scale, y_zero_point, axis, block_size))

examples:
  - call: QuantizeLinear(float[2,3,4], float[3])
    gives: uint8[2,3,4]
  - call: QuantizeLinear(float[2,10], float[2,3], block_size=4, output_dtype=int4)
    gives: int4[2,10]
  - call: QuantizeLinear(float[2,3,4], float[4])
    gives: error
