op: layerNormalization
category: Normalization
summary: Brings the values that `axes` spans to zero mean and unit variance, separately for every sample.
options: MLLayerNormalizationOptions

inputs:
  input:
    types: floats
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5
  scale:
    description: A factor for each position along `axes`, applied after normalizing.
    optional: true
    types: same as input
    ranks: N
    required:
      ranks: 0 to 5
  bias:
    description: An offset for each position along `axes`, added last.
    optional: true
    types: same as input
    ranks: N
    required:
      ranks: 0 to 5

attributes:
  axes:
    description: The dimensions to normalize over. Without it, all but the first.
    type: list of uint
    optional: true
  epsilon:
    description: Added to the variance, so that nothing is divided by zero.
    type: float
    default: 1e-5

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  require not given(axes) or areAxes(axes, input.rank) else "axes are not distinct dimensions of input"
  let spanned = if given(axes) then [input.shape[axis] for axis in axes] else drop(input.shape, 1)
  require shapeIfGiven(scale, spanned) else "scale does not have the dimensions that axes names"
  require shapeIfGiven(bias, spanned) else "bias does not have the dimensions that axes names"
  return input

examples:
  - call: layerNormalization(float32[2,3,4], scale=float32[3,4])
    gives: float32[2,3,4]
  - call: layerNormalization(float32[2,3,4], scale=float32[3,4], axes=[2])
    gives: error
