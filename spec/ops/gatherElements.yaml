op: gatherElements
id: tensor-limits-gatherelements
category: Indexing
summary: Reads one element for each entry of `indices`, which replaces the coordinate along `axis`.
options: MLGatherOptions

inputs:
  input:
    types: any
    ranks: 1 to N
    required:
      types: [requiredFloats, int32]
      ranks: 1 to 5
  indices:
    description: Positions along `axis`. Its other dimensions are those of `input`.
    types: indexTypes
    ranks: same as input
    required:
      types: int32

attributes:
  axis:
    description: The dimension that `indices` counts along.
    type: uint
    default: 0

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  return tensor(input.type, elementsShape(input, indices, axis))

examples:
  - call: gatherElements(float32[4,3], int32[2,3])
    gives: float32[2,3]
  - call: gatherElements(float32[4,3], int32[2,2])
    gives: error
