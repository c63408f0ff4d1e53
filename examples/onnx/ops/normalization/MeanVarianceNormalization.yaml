op: MeanVarianceNormalization
category: Normalization
since: 29
summary: Subtracts the mean over `axes`, and divides by the standard deviation.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: N }

attributes:
  axes:
    description: An empty list stands for all dimensions.
    type: list of int64
    default: [0, 2, 3]
  epsilon: { type: float, default: 1e-9 }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  require all([isAxis(axis, X.rank) for axis in axes]) else "one of axes is not a dimension of X"
  return X

examples:
  - call: MeanVarianceNormalization(float[2,3,8,8])
    gives: float[2,3,8,8]
  - call: MeanVarianceNormalization(float[2,3])
    gives: error
