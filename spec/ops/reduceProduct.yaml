op: reduceProduct
id: tensor-limits-reduction-reduceproduct
category: Reduction
summary: Multiplies together the elements along `axes`.
options: MLReduceOptions

inputs:
  input:
    types: summable
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5

attributes:
  axes:
    description: The dimensions to reduce. Without it, all are reduced.
    type: list of uint
    optional: true
  keepDimensions:
    description: Whether a reduced dimension stays, with size 1.
    type: bool
    default: false

outputs:
  output:
    types: same as input
    ranks: N
    required:
      ranks: 0 to 5

steps: |
  return reduce(input, axes, keepDimensions)

examples:
  - call: reduceProduct(float32[2,3,4], axes=[0, 2])
    gives: float32[3]
  - call: reduceProduct(float32[2,3,4], keepDimensions=true)
    gives: float32[1,1,1]
  - call: reduceProduct(float32[2,3,4], axes=[1, 1])
    gives: error
