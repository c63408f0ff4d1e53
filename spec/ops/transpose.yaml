op: transpose
category: Shape
summary: Reorders the dimensions of `input`.
options: MLTransposeOptions

inputs:
  input:
    types: any
    ranks: N
    required:
      types: [requiredFloats, int32]
      ranks: 0 to 5

attributes:
  permutation:
    description: For each output dimension, the one of `input` that it is. Without it, the order is reversed.
    type: list of uint
    optional: true

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  let order = if given(permutation) then permutation else reverse(range(input.rank))
  require size(order) == input.rank else "permutation is not one number for each dimension"
  require areAxes(order, input.rank) else "permutation does not name each dimension once"
  return tensor(input.type, [input.shape[axis] for axis in order])

examples:
  - call: transpose(float32[2,3,4], permutation=[2, 0, 1])
    gives: float32[4,2,3]
  - call: transpose(float32[2,3,4])
    gives: float32[4,3,2]
  - call: transpose(float32[2,3,4], permutation=[0, 0, 1])
    gives: error
