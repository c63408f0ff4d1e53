op: LpNormalization
category: Normalization
since: 22
summary: Divides each vector along `axis` by its norm of order `p`.

typeVariables:
  T: floats

inputs:
  input: { types: T, ranks: 1 to N }

attributes:
  axis: { type: int64, default: -1 }
  p: { type: int64, default: 2 }

outputs:
  output: { types: T, ranks: same as input }

steps: |
  require isAxis(axis, input.rank) else "axis is not a dimension of input"
  require p in [1, 2] else "p is neither 1 nor 2"
  return input

examples:
  - call: LpNormalization(float[2,8])
    gives: float[2,8]
  - call: LpNormalization(float[2,8], p=3)
    gives: error
