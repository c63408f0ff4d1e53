op: TopK
category: Reduction
since: 24
summary: Finds the `K` largest or smallest elements along `axis`, and their positions.

typeVariables:
  T: numbers
  I: int64

inputs:
  X: { types: T, ranks: 1 to N }
  K: { types: int64, ranks: 1, constant: true }

attributes:
  axis: { type: int64, default: -1 }
  largest:
    description: A [flag](). When it is off, the smallest are found.
    type: int64
    default: 1
  sorted:
    description: A [flag](). When it is off, they may come in any order.
    type: int64
    default: 1

outputs:
  Values: { types: T, ranks: same as X }
  Indices: { types: I, ranks: same as X }

steps: |
  require K.shape == [1] else "K is not one number"
  let axis = axisIndex(axis, X.rank)
  let count = K.value[0]
  require 1 <= count <= X.shape[axis] else "K is not between 1 and the size of axis"
  let shape = withDimension(X.shape, axis, count)
  return [tensor(T, shape), tensor(int64, shape)]

examples:
  - call: TopK(float[3,10], int64[1]=[4])
    gives: float[3,4], int64[3,4]
  - call: TopK(float[3,10], int64[1]=[4], axis=0)
    gives: error
