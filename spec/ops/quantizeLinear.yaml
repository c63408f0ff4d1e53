op: quantizeLinear
id: tensor-limits-quantizelinear
category: Type conversion
summary: "Packs real values into integers: divides by `scale`, rounds, adds `zeroPoint`, and saturates."

inputs:
  input:
    types: floats
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5
  scale:
    description: The real size of one integer step, for each [block](#block).
    types: same as input
    ranks: same as input
  zeroPoint:
    description: The integer that stands for zero, for each block.
    types: quantized
    ranks: same as input
    required:
      types: [uint8, int8]

outputs:
  output:
    types: same as zeroPoint
    ranks: same as input

steps: |
  return rescaled(input, scale, zeroPoint, zeroPoint.type)

examples:
  - call: quantizeLinear(float32[4,6], float32[2,1], uint8[2,1])
    gives: uint8[4,6]
  - call: quantizeLinear(float32[4,6], float32[2,1], uint8[1,1])
    gives: error
