op: scatterElements
id: tensor-limits-scatterelements
category: Indexing
summary: Copies `input`, and writes each element of `updates` at the position along `axis` that `indices` gives.
options: MLScatterOptions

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
  updates:
    description: One new value for each index.
    types: same as input
    ranks: same as input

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
  require updates.shape == elementsShape(input, indices, axis) else "updates and indices differ in shape"
  return input

examples:
  - call: scatterElements(float32[4,3], int32[2,3], float32[2,3])
    gives: float32[4,3]
  - call: scatterElements(float32[4,3], int32[2,3], float32[4,3])
    gives: error
