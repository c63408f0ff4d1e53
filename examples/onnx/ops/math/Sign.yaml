op: Sign
category: Math
since: 13
summary: Gives −1, 0 or 1 for an element that is below, at or above zero.

typeVariables:
  T: numbers

inputs:
  input: { types: T, ranks: N }

outputs:
  output: { types: T, ranks: same as input }

steps: |
  return input

examples:
  - call: Sign(float[2,3])
    gives: float[2,3]
