op: DequantizeLinear
category: Quantization
since: 28
summary: Recovers real numbers from quantized ones, by taking off the zero point and multiplying by the scale.

typeVariables:
  T1: [int32, int16, int8, uint16, uint8, float4e2m1, narrowIntegers, float8s, float6s]
  T2: [float, float16, bfloat16, float8e8m0]
  T3: [float, float16, bfloat16]

inputs:
  x: { types: T1, ranks: N }
  x_scale:
    description: One number, one for each index along `axis`, or one for each block along it.
    types: T2
    ranks: 0 to max(x.rank, 1)
  x_zero_point:
    types: T1
    ranks: 0 to max(x.rank, 1)
    optional: true

attributes:
  axis: { type: int64, default: 1 }
  block_size:
    description: How many elements along `axis` share a scale. With 0, there are no blocks.
    type: int64
    default: 0
  output_dtype:
    description: Without it, the type of `x_scale`.
    type: T3
    optional: true

outputs:
  y: { types: T3, ranks: same as x }

steps: |
  require given(output_dtype) or T2 != float8e8m0 else "a float8e8m0 scale needs an output_dtype"
  let type = if given(output_dtype) then output_dtype else T2
  return tensor(type, quantizedShape(x, x_scale, x_zero_point, axis, block_size))

examples:
  - call: DequantizeLinear(int8[2,3], float16[], x_zero_point=int8[])
    gives: float16[2,3]
  - call: DequantizeLinear(int8[2,3], float8e8m0[])
    gives: error
