op: cumulativeSum
id: tensor-limits-cumulativesum
category: Reduction
summary: Replaces each element with the running total along `axis`.
options: MLCumulativeSumOptions

inputs:
  input:
    types: summable
    ranks: 1 to N
    required:
      types: [requiredFloats, int32]
      ranks: 1 to 5

attributes:
  axis:
    description: The dimension to add along.
    type: uint
  exclusive:
    description: Whether a total leaves out the element in its own place.
    type: bool
    default: false
  reversed:
    description: Whether the totals run from the last element to the first.
    type: bool
    default: false

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  require axis < input.rank else "axis is not a dimension of input"
  return input

examples:
  - call: cumulativeSum(float32[2,3], axis=1)
    gives: float32[2,3]
  - call: cumulativeSum(float32[2,3], axis=2)
    gives: error
