op: Transpose
category: Shape
since: 25
summary: Reorders the dimensions of `data`.

typeVariables:
  T: [basicTypes, narrowTypes]

inputs:
  data: { types: T, ranks: N }

attributes:
  perm:
    description: For each output dimension, the one of `data` that it is. Without it, the order is reversed.
    type: list of int64
    optional: true

outputs:
  transposed: { types: T, ranks: same as data }

steps: |
  let order = if given(perm) then perm else reverse(range(data.rank))
  require size(order) == data.rank else "perm is not one number for each dimension"
  require distinct(order) and all([0 <= axis < data.rank for axis in order])
    else "perm does not name each dimension once"
  return tensor(T, [data.shape[axis] for axis in order])

examples:
  - call: Transpose(float[2,3,4], perm=[2, 0, 1])
    gives: float[4,2,3]
  - call: Transpose(float[2,3,4])
    gives: float[4,3,2]
  - call: Transpose(float[2,3], perm=[-1, 0])
    gives: error
