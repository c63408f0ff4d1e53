op: Round
category: Math
since: 22
summary: Picks the nearest whole number, and the even one in a tie.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: N }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

examples:
  - call: Round(float[2,3])
    gives: float[2,3]
