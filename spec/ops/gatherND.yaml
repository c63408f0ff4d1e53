op: gatherND
id: tensor-limits-gathernd
category: Indexing
summary: Looks up a slice of `input` for each list of coordinates in `indices`.

inputs:
  input:
    types: any
    ranks: 1 to N
    required:
      types: [requiredFloats, int32, int8, uint8]
      ranks: 1 to 5
  indices:
    description: Its last dimension holds coordinates in the leading dimensions of `input`.
    types: indexTypes
    ranks: 1 to N
    required:
      types: int32
      ranks: 1 to 5

outputs:
  output:
    types: same as input
    ranks: N
    required:
      ranks: 0 to 5

steps: |
  return tensor(input.type, slicesShape(input, indices))

examples:
  - call: gatherND(float32[4,5,6], int32[3,2])
    gives: float32[3,6]
  - call: gatherND(float32[4,5], int32[2,3])
    gives: error
