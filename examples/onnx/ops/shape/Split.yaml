op: Split
category: Shape
since: 18
summary: Cuts `input` into consecutive pieces along `axis`.

typeVariables:
  T: basicTypes

inputs:
  input: { types: T, ranks: 1 to N }
  split:
    description: The length of each piece.
    types: int64
    ranks: 1
    optional: true
    constant: true

attributes:
  axis: { type: int64, default: 0 }
  num_outputs:
    description: The number of pieces. They have one length, except that the last may be shorter.
    type: int64
    optional: true

outputs:
  outputs: { types: T, ranks: same as input, variadic: true }

steps: |
  let axis = axisIndex(axis, input.rank)
  let length = input.shape[axis]
  require given(split) != given(num_outputs) else "exactly one of split and num_outputs is needed"
  let lengths = if given(split) then listedPieces(length, split.value) else evenPieces(length, num_outputs)
  return [tensor(T, withDimension(input.shape, axis, piece)) for piece in lengths]

examples:
  - call: Split(float[2,6], split=int64[2]=[2,4], axis=1)
    gives: float[2,2], float[2,4]
  - call: Split(float[7], num_outputs=3)
    gives: float[3], float[3], float[1]
  - call: Split(float[5], num_outputs=4)
    gives: error
