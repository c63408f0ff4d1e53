op: BitwiseNot
category: Logic
since: 18
summary: Flips every bit.

typeVariables:
  T: integers

inputs:
  X: { types: T, ranks: N }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

examples:
  - call: BitwiseNot(int32[2,3])
    gives: int32[2,3]
