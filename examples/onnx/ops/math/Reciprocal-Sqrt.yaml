op: [Reciprocal, Sqrt]
category: Math
since: 13
summary: Raises `X` to a fixed power, −1 or one half.
members:
  Reciprocal: Divides 1 by each element.
  Sqrt: Takes the square root of each element.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: N }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

examples:
  - call: Sqrt(float16[2,3])
    gives: float16[2,3]
