op: ReduceSum
category: Reduction
since: 13
summary: Adds up the elements along `axes`.

typeVariables:
  T: [floats, wideIntegers]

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
  - call: ReduceSum(float[2,3,4], axes=int64[1]=[-1])
    gives: float[2,3,1]
  - call: ReduceSum(float[2,3,4], keepdims=0)
    gives: float[]
  - call: ReduceSum(float[2,3,4], noop_with_empty_axes=1)
    gives: float[2,3,4]
