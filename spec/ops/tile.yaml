op: tile
category: Shape
summary: Lays copies of `input` side by side in every dimension.

inputs:
  input:
    types: any
    ranks: N
    required:
      types: [requiredFloats, int32]
      ranks: 0 to 5

attributes:
  repetitions:
    description: The number of copies in each dimension.
    type: list of uint

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  require size(repetitions) == input.rank else "repetitions is not one number for each dimension"
  let shape = [input.shape[axis] * repetitions[axis] for axis in range(input.rank)]
  require areValidDimensions(shape) else "a repeated dimension is empty or too large"
  return tensor(input.type, shape)

examples:
  - call: tile(float32[2,3], repetitions=[2, 4])
    gives: float32[4,12]
  - call: tile(float32[2,3], repetitions=[2])
    gives: error
