op: Tile
category: Shape
since: 13
summary: Repeats the whole of `input` along each dimension.

typeVariables:
  T: basicTypes
  T1: int64

inputs:
  input: { types: T, ranks: N }
  repeats: { types: T1, ranks: 1, constant: true }

outputs:
  output: { types: T, ranks: same as input }

steps: |
  require repeats.size == input.rank else "repeats is not one number for each dimension"
  require all([count >= 0 for count in repeats.value]) else "repeats holds a negative number"
  return checkedTensor(T, [input.shape[i] * repeats.value[i] for i in range(input.rank)])

examples:
  - call: Tile(float[2,3], int64[2]=[2,4])
    gives: float[4,12]
  - call: Tile(float[2,3], int64[1]=[2])
    gives: error
