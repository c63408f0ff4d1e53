op: [BitwiseAnd, BitwiseOr, BitwiseXor]
category: Logic
since: 18
summary: Combines integers bit by bit.
members:
  BitwiseAnd: Sets the bits that both integers have.
  BitwiseOr: Sets the bits that either integer has.
  BitwiseXor: Sets the bits in which the integers differ.

typeVariables:
  T: integers

inputs:
  A: { types: T, ranks: N }
  B: { types: T, ranks: N }

outputs:
  C:
    types: T
    ranks: max(A.rank, B.rank)

steps: |
  return tensor(T, broadcast(A.shape, B.shape))

examples:
  - call: BitwiseAnd(uint8[2,3], uint8[3])
    gives: uint8[2,3]
