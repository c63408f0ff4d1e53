op: Unique
category: Indexing
since: 28
summary: Drops repeated elements, or repeated slices along `axis`.

typeVariables:
  T: basicTypes

inputs:
  X: { types: T, ranks: N }

attributes:
  axis:
    description: Without it, `X` is flattened first.
    type: int64
    optional: true
  sorted:
    description: A [flag](). When it is off, values come in the order in which they first occur.
    type: int64
    default: 1

outputs:
  Y: { types: T, ranks: if given(axis) then X.rank else 1 }
  indices:
    description: For each value of `Y`, where it first occurs in `X`.
    types: int64
    ranks: 1
    optional: true
  inverse_indices:
    description: For each value of `X`, where it is in `Y`.
    types: int64
    ranks: 1
    optional: true
  counts:
    description: How often each value of `Y` occurs.
    types: int64
    ranks: 1
    optional: true

steps: |
  require sorted in [0, 1] else "sorted is neither 0 nor 1"
  let shape = if given(axis) then X.shape else [X.size]
  let axis = if given(axis) then axisIndex(axis, X.rank) else 0
  let length = shape[axis]
  let count = between(min(length, 1), length)
  let perValue = tensor(int64, [count])
  return [tensor(T, withDimension(shape, axis, count)), perValue, tensor(int64, [length]), perValue]

examples:
  - call: Unique(float[2,3])
    gives: float[1..6], int64[1..6], int64[6], int64[1..6]
  - call: Unique(float[2,3], axis=1)
    gives: float[2,1..3], int64[1..3], int64[3], int64[1..3]
