op: batchNormalization
category: Normalization
summary: Normalizes each feature of `input` with a `mean` and a `variance` that are given.
options: MLBatchNormalizationOptions

inputs:
  input:
    types: floats
    ranks: 1 to N
    required:
      types: requiredFloats
      ranks: 3 to 5
  mean:
    description: The mean of each feature.
    types: same as input
    ranks: 1
  variance:
    description: The variance of each feature.
    types: same as input
    ranks: 1
  scale:
    description: A factor for each feature, applied after normalizing.
    optional: true
    types: same as input
    ranks: 1
  bias:
    description: An offset for each feature, added last.
    optional: true
    types: same as input
    ranks: 1

attributes:
  axis:
    description: The dimension that holds the features.
    type: uint
    default: 1
  epsilon:
    description: Added to the variance, so that nothing is divided by zero.
    type: float
    default: 1e-5

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  require axis < input.rank else "axis is not a dimension of input"
  let features = [input.shape[axis]]
  require mean.shape == features else "mean is not one value for each feature"
  require variance.shape == features else "variance is not one value for each feature"
  require shapeIfGiven(scale, features) else "scale is not one value for each feature"
  require shapeIfGiven(bias, features) else "bias is not one value for each feature"
  return input

examples:
  - call: batchNormalization(float32[2,3,8,8], float32[3], float32[3])
    gives: float32[2,3,8,8]
  - call: batchNormalization(float32[2,3,8,8], float32[3], float32[3], axis=3)
    gives: error
