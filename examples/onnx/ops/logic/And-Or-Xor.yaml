op: [And, Or, Xor]
category: Logic
since: 7
summary: Combines two Boolean tensors, after a [broadcast]().
members:
  And: Is true where both are.
  Or: Is true where at least one is.
  Xor: Is true where exactly one is.

typeVariables:
  T: bool
  T1: bool

inputs:
  A: { types: T, ranks: N }
  B: { types: T, ranks: N }

outputs:
  C:
    types: T1
    ranks: max(A.rank, B.rank)

steps: |
  return tensor(bool, broadcast(A.shape, B.shape))

examples:
  - call: And(bool[2,3], bool[3])
    gives: bool[2,3]
  - call: Or(uint8[3], uint8[3])
    gives: error
