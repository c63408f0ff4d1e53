op: [ReduceLogSum, ReduceLogSumExp]
category: Reduction
since: 28
summary: Gives a total on a logarithmic scale.
members:
  ReduceLogSum: Takes the logarithm of the total along `axes`.
  ReduceLogSumExp: Adds up the exponentials along `axes`, then takes the logarithm.

typeVariables:
  T: floats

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

decomposition:
  ReduceLogSum: |
    return op.Log(op.ReduceSum(data, axes=axes, keepdims=keepdims, noop_with_empty_axes=noop_with_empty_axes))

examples:
  - call: ReduceLogSumExp(float[2,3], axes=int64[1]=[1])
    gives: float[2,1]
