op: cast
category: Type conversion
summary: Converts each element to `dataType`.

inputs:
  input:
    types: any
    ranks: N
    required:
      types: [requiredFloats, int32, int8, uint8]
      ranks: 0 to 5

attributes:
  dataType:
    description: The data type of the output.
    type: dataType

outputs:
  output:
    types: any
    ranks: same as input
    required:
      types: [requiredFloats, int32, int8, uint8]

steps: |
  return tensor(dataType, input.shape)

examples:
  - call: cast(float32[2,3], dataType=int32)
    gives: int32[2,3]
  - call: cast(float32[2,0], dataType=int32)
    gives: error
