op: [argMin, argMax]
category: Reduction
summary: Finds where along `axis` the extreme element lies.
members:
  argMin: Finds the index of the smallest element along `axis`.
  argMax: Finds the index of the largest element along `axis`.
options: MLArgMinMaxOptions

inputs:
  input:
    types: any
    ranks: 1 to N
    required:
      types: [requiredFloats, int32]
      ranks: 1 to 5

attributes:
  axis:
    description: The dimension to search along.
    type: uint
  keepDimensions:
    description: Whether a reduced dimension stays, with size 1.
    type: bool
    default: false
  outputDataType:
    description: "The data type of the indices: `int32` or `int64`."
    type: dataType
    default: int32

outputs:
  output:
    types: [int32, int64]
    ranks: N
    required:
      types: int32
      ranks: 0 to 5

steps: |
  require axis < input.rank else "axis is not a dimension of input"
  require outputDataType in [int32, int64] else "outputDataType is neither int32 nor int64"
  return tensor(outputDataType, reducedShape(input.shape, [axis], keepDimensions))

examples:
  - call: argMin(float32[2,3,4], axis=1)
    gives: int32[2,4]
  - call: argMax(float32[2,3], axis=0, keepDimensions=true, outputDataType=int64)
    gives: int64[1,3]
  - call: argMin(float32[2,3], axis=2)
    gives: error
