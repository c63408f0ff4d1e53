op: Trilu
category: Matrix
since: 14
summary: Zeroes the elements on one side of a diagonal.

typeVariables:
  T: basicTypes

inputs:
  input: { types: T, ranks: 2 to N }
  k:
    description: How far above the main diagonal the boundary lies. Without it, 0.
    types: int64
    ranks: 0
    optional: true

attributes:
  upper:
    description: A [flag](). When it is on, the upper triangle is kept, and otherwise the lower.
    type: int64
    default: 1

outputs:
  output: { types: T, ranks: same as input }

steps: |
  return input

examples:
  - call: Trilu(float[5,3,4], k=int64[], upper=0)
    gives: float[5,3,4]
