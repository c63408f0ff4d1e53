op: [ReduceL1, ReduceL2, ReduceMean, ReduceProd, ReduceSumSquare]
id: tensor-limits-reduce-arithmetic
category: Reduction
since: 18
summary: Collapses `axes` into a norm, a mean or a product.
members:
  ReduceL1: Totals the magnitudes along `axes`.
  ReduceL2: Takes the Euclidean length along `axes`.
  ReduceMean: Averages the elements along `axes`.
  ReduceProd: Multiplies together the elements along `axes`.
  ReduceSumSquare: Totals the squares along `axes`.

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

decomposition:
  ReduceL1: |
    return op.ReduceSum(op.Abs(data), axes=axes, keepdims=keepdims, noop_with_empty_axes=noop_with_empty_axes)

examples:
  - call: ReduceMean(float[2,3,4], axes=int64[2]=[0,2], keepdims=0)
    gives: float[3]
  - call: ReduceL2(float[2,3], axes=int64[1]=[2])
    gives: error
