op: [ReduceMax, ReduceMin]
category: Reduction
since: 20
summary: Keeps one extreme value from each group of elements that `axes` spans.
members:
  ReduceMax: Keeps the largest element along `axes`.
  ReduceMin: Keeps the smallest element along `axes`.

typeVariables:
  T: [floats, wideIntegers, int8, uint8, bool]

inputs:
  data: { types: T, ranks: N }
  axes:
    description: The dimensions to reduce.
    types: int64
    ranks: 1
    optional: true
    constant: true

attributes:
  keepdims:
    description: A [flag]() that keeps each reduced dimension, with size 1.
    type: int64
    default: 1
  noop_with_empty_axes:
    description: A [flag](). Where `axes` is absent or empty, it reduces no dimension instead of all.
    type: int64
    default: 0

outputs:
  reduced: { types: T, ranks: 0 to data.rank }

steps: |
  return reduce(data, axes, keepdims, noop_with_empty_axes)

examples:
  - call: ReduceMax(bool[2,3], axes=int64[1]=[0], keepdims=0)
    gives: bool[3]
