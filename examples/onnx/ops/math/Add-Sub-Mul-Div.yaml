op: [Add, Sub, Mul, Div]
category: Math
since: 14
summary: Does arithmetic on pairs of elements, after a [broadcast]().
members:
  Add: Adds `A` and `B`.
  Sub: Subtracts `B` from `A`.
  Mul: Multiplies `A` by `B`, element by element.
  Div: Divides `A` by `B`. A quotient of integers is rounded toward zero.

typeVariables:
  T: numbers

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
  - call: Add(float[2,1,4], float[3,1])
    gives: float[2,3,4]
  - call: Mul(int32[0,3], int32[1,3])
    gives: int32[0,3]
  - call: Sub(float[2,3], float[2])
    gives: error
  - call: Div(float[3], double[3])
    gives: error
