op: [Expm1, Log1p]
category: Math
since: 29
summary: Computes an exponential or a logarithm in a form that stays precise for tiny elements.
members:
  Expm1: Gives one less than `Exp`, without losing precision near 0.
  Log1p: Gives the logarithm of one more than each element, accurately for small ones.

typeVariables:
  T: floats

inputs:
  input: { types: T, ranks: N }

outputs:
  output: { types: T, ranks: same as input }

steps: |
  return input

examples:
  - call: Expm1(double[2,3])
    gives: double[2,3]
