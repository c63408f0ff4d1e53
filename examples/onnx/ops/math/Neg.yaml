op: Neg
category: Math
since: 13
summary: Turns each element into its opposite.

typeVariables:
  T: [floats, signedIntegers]

inputs:
  X: { types: T, ranks: N }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

examples:
  - call: Neg(int32[2,3])
    gives: int32[2,3]
  - call: Neg(uint32[2,3])
    gives: error
