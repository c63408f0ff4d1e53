op: split
category: Shape
summary: Cuts `input` into consecutive pieces along `axis`.
options: MLSplitOptions

inputs:
  input:
    types: any
    ranks: 1 to N
    required:
      types: [requiredFloats, int32]
      ranks: 1 to 5

attributes:
  splits:
    description: The number of equal pieces, or the size of each piece.
    type: uint or list of uint
  axis:
    description: The dimension to cut.
    type: uint
    default: 0

outputs:
  outputs:
    description: The pieces, in order.
    variadic: true
    types: same as input
    ranks: same as input

steps: |
  require axis < input.rank else "axis is not a dimension of input"
  let whole = input.shape[axis]
  let count = if isList(splits) then size(splits) else splits
  require 1 <= count <= 8192 else "the number of pieces is not from 1 to 8192"
  require isList(splits) or whole % splits == 0 else "splits does not divide the dimension"
  require not isList(splits) or 0 not in splits else "a piece is empty"
  require not isList(splits) or sum(splits) == whole else "the pieces do not add up to the dimension"
  let pieces = if isList(splits) then splits else [whole / splits for piece in range(splits)]
  return [tensor(input.type, withDimension(input.shape, axis, piece)) for piece in pieces]

examples:
  - call: split(float32[6,4], splits=2)
    gives: float32[3,4], float32[3,4]
  - call: split(float32[6,4], splits=[1, 3], axis=1)
    gives: float32[6,1], float32[6,3]
  - call: split(float32[6,4], splits=4)
    gives: error
