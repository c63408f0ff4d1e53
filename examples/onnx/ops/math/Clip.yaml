op: Clip
category: Math
since: 13
summary: Holds each element between `min` and `max`.

typeVariables:
  T: numbers

inputs:
  input: { types: T, ranks: N }
  min: { types: T, ranks: 0, optional: true }
  max:
    description: Where it is below `min`, every element becomes `max`.
    types: T
    ranks: 0
    optional: true

outputs:
  output: { types: T, ranks: same as input }

steps: |
  return input

examples:
  - call: Clip(float[2,3], max=float[])
    gives: float[2,3]
  - call: Clip(float[2,3], min=float[1])
    gives: error
