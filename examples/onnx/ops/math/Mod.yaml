op: Mod
category: Math
since: 28
summary: Gives what remains when `A` is divided by `B`.

typeVariables:
  T: numbers

inputs:
  A: { types: T, ranks: N }
  B: { types: T, ranks: N }

attributes:
  fmod:
    description: At 0 the remainder has the sign of `B`, and at 1 that of `A`.
    type: int64
    default: 0

outputs:
  C:
    types: T
    ranks: max(A.rank, B.rank)

steps: |
  require fmod in [0, 1] else "fmod is neither 0 nor 1"
  return tensor(T, broadcast(A.shape, B.shape))

examples:
  - call: Mod(int64[2,3], int64[3])
    gives: int64[2,3]
  - call: Mod(float[3], float[3], fmod=2)
    gives: error
