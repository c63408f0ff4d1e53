op: Expand
category: Shape
since: 13
summary: Stretches `input` by a [broadcast]() against `shape`.

typeVariables:
  T: basicTypes

inputs:
  input: { types: T, ranks: N }
  shape: { types: int64, ranks: 1, constant: true }

outputs:
  output:
    types: T
    ranks: max(input.rank, shape.size)

steps: |
  require all([dimension >= 0 for dimension in shape.value]) else "shape holds a negative number"
  return tensor(T, broadcast(input.shape, shape.value))

examples:
  - call: Expand(float[3,1], int64[3]=[2,1,6])
    gives: float[2,3,6]
  - call: Expand(float[3,2], int64[1]=[4])
    gives: error
