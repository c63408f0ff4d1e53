op: triangular
category: Matrix
summary: Keeps one triangle of each matrix in the last two dimensions, and sets the rest to zero.
options: MLTriangularOptions

inputs:
  input:
    types: any
    ranks: 2 to N
    required:
      types: requiredFloats
      ranks: 2 to 5

attributes:
  upper:
    description: Whether the upper triangle is kept, or the lower.
    type: bool
    default: true
  diagonal:
    description: How far above the main diagonal the edge of the triangle lies.
    type: int
    default: 0

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  return input

examples:
  - call: triangular(float32[2,3,3], upper=false)
    gives: float32[2,3,3]
  - call: triangular(float32[3])
    gives: error
