op: DynamicQuantizeLinear
category: Quantization
since: 11
summary: Quantizes to 8 bits, with a scale and zero point that it finds from the range of the data.

typeVariables:
  T1: float
  T2: uint8

inputs:
  x: { types: T1, ranks: N }

outputs:
  y: { types: T2, ranks: same as x }
  y_scale: { types: float, ranks: 0 }
  y_zero_point: { types: T2, ranks: 0 }

steps: |
  return [tensor(uint8, x.shape), tensor(float, []), tensor(uint8, [])]

examples:
  - call: DynamicQuantizeLinear(float[2,3])
    gives: uint8[2,3], float[], uint8[]
