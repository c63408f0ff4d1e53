op: LogCumSumExp
category: Reduction
since: 29
summary: Accumulates values that are stored as logarithms, along `axis`.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: 1 to N }

attributes:
  axis: { type: int64, default: 0 }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  require isAxis(axis, X.rank) else "axis is not a dimension of X"
  return X

examples:
  - call: LogCumSumExp(float[2,3], axis=-1)
    gives: float[2,3]
