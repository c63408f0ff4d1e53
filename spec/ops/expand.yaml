op: expand
category: Shape
summary: Repeats `input` along its missing dimensions and those of size 1, to fill `newShape`.

inputs:
  input:
    types: any
    ranks: N
    required:
      types: [requiredFloats, int32]
      ranks: 0 to 5

attributes:
  newShape:
    description: The shape that `input` is [broadcast](#broadcast) to.
    type: list of uint

outputs:
  output:
    types: same as input
    ranks: N
    required:
      ranks: 0 to 5

steps: |
  require areValidDimensions(newShape) else "newShape has an invalid dimension"
  require broadcastsTo(input.shape, newShape) else "input does not broadcast to newShape"
  return tensor(input.type, newShape)

examples:
  - call: expand(float32[3,1], newShape=[2, 3, 4])
    gives: float32[2,3,4]
  - call: expand(float32[3,2], newShape=[3, 4])
    gives: error
