op: dequantizeLinear
id: tensor-limits-dequantizelinear
category: Type conversion
summary: "Recovers real values from integers: subtracts `zeroPoint`, then multiplies by `scale`."

inputs:
  input:
    types: quantized
    ranks: N
    required:
      types: [uint8, int8]
      ranks: 0 to 5
  scale:
    description: The real size of one integer step, for each [block](#block).
    types: floats
    ranks: same as input
    required:
      types: requiredFloats
  zeroPoint:
    description: The integer that stands for zero, for each block.
    types: same as input
    ranks: same as input

outputs:
  output:
    types: same as scale
    ranks: same as input

steps: |
  return rescaled(input, scale, zeroPoint, scale.type)

examples:
  - call: dequantizeLinear(int8[4,6], float32[2,1], int8[2,1])
    gives: float32[4,6]
  - call: dequantizeLinear(int8[4,6], float32[3,1], int8[3,1])
    gives: error
