op: CumSum
category: Reduction
since: 14
summary: Keeps a running total along `axis`.

typeVariables:
  T: [floats, wideIntegers]
  T2: indexTypes

inputs:
  x: { types: T, ranks: 1 to N }
  axis: { types: T2, ranks: 0, constant: true }

attributes:
  exclusive:
    description: A [flag]() that leaves each element out of its own result.
    type: int64
    default: 0
  reverse:
    description: A [flag]() that starts from the end of `axis`.
    type: int64
    default: 0

outputs:
  y: { types: T, ranks: same as x }

steps: |
  require isAxis(axis.value[0], x.rank) else "axis is not a dimension of x"
  return x

examples:
  - call: CumSum(float[2,3], int32[]=[1])
    gives: float[2,3]
  - call: CumSum(float[2,3], int32[]=[2])
    gives: error
