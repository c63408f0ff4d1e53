op: [Ceil, Floor]
category: Math
since: 13
summary: Rounds toward one of the infinities.
members:
  Ceil: Rounds each element up to a whole number.
  Floor: Rounds each element down to a whole number.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: N }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

examples:
  - call: Ceil(float[2,3])
    gives: float[2,3]
