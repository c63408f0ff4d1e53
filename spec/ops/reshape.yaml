op: reshape
category: Shape
summary: Arranges the same elements, in the same order, in `newShape`.

inputs:
  input:
    types: any
    ranks: N
    required:
      types: [requiredFloats, int32, int8, uint8]
      ranks: 0 to 5

attributes:
  newShape:
    description: The shape of the output. An empty list makes a [scalar](#scalar).
    type: list of uint

outputs:
  output:
    types: same as input
    ranks: N
    required:
      ranks: 0 to 5

steps: |
  require areValidDimensions(newShape) else "newShape has an invalid dimension"
  require product(newShape) == input.size else "newShape and input differ in their number of elements"
  return tensor(input.type, newShape)

examples:
  - call: reshape(float32[2,3,4], newShape=[6, 4])
    gives: float32[6,4]
  - call: reshape(float32[2,3,4], newShape=[5, 5])
    gives: error
