op: scatterND
id: tensor-limits-scatternd
category: Indexing
summary: Overwrites whole slices in a copy of `input` with `updates`, at the coordinates in `indices`.

inputs:
  input:
    types: any
    ranks: 1 to N
    required:
      types: [requiredFloats, int32]
      ranks: 1 to 5
  indices:
    description: Its last dimension holds coordinates in the leading dimensions of `input`.
    types: indexTypes
    ranks: 1 to N
    required:
      types: int32
      ranks: 1 to 5
  updates:
    description: One new slice for each list of coordinates.
    types: same as input
    ranks: N
    required:
      ranks: 0 to 5

outputs:
  output:
    types: same as input
    ranks: 1 to N
    required:
      ranks: 1 to 5

steps: |
  require updates.shape == slicesShape(input, indices) else "updates is not the shape of the slices that indices names"
  return input

examples:
  - call: scatterND(float32[4,5,6], int32[3,2], float32[3,6])
    gives: float32[4,5,6]
  - call: scatterND(float32[4,5,6], int32[3,2], float32[3,5])
    gives: error
