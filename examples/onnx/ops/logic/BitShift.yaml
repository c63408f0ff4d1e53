op: BitShift
category: Logic
since: 28
summary: Moves the bits of `X` by `Y` places.

typeVariables:
  T: integers

inputs:
  X: { types: T, ranks: N }
  Y: { types: T, ranks: N }

attributes:
  direction:
    description: A shift to the right keeps the sign of a signed integer.
    type: [LEFT, RIGHT]

outputs:
  Z:
    types: T
    ranks: max(X.rank, Y.rank)

steps: |
  return tensor(T, broadcast(X.shape, Y.shape))

examples:
  - call: BitShift(uint16[2,3], uint16[], direction="LEFT")
    gives: uint16[2,3]
