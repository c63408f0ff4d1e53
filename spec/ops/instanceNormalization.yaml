op: instanceNormalization
category: Normalization
summary: Normalizes each channel of each image by its own statistics over height and width.
options: MLInstanceNormalizationOptions

inputs:
  input:
    types: floats
    ranks: 4
    required:
      types: requiredFloats
  scale:
    description: A factor for each channel, applied after normalizing.
    optional: true
    types: same as input
    ranks: 1
  bias:
    description: An offset for each channel, added last.
    optional: true
    types: same as input
    ranks: 1

attributes:
  epsilon:
    description: Added to the variance, so that nothing is divided by zero.
    type: float
    default: 1e-5
  layout:
    description: The [layout](#layout) of `input` and of the output.
    type: [nchw, nhwc]
    default: nchw

outputs:
  output:
    types: same as input
    ranks: 4

steps: |
  let channels = toNchw(input.shape, layout)[1]
  require shapeIfGiven(scale, [channels]) else "scale is not one value for each channel"
  require shapeIfGiven(bias, [channels]) else "bias is not one value for each channel"
  return input

examples:
  - call: instanceNormalization(float32[2,3,8,8], scale=float32[3])
    gives: float32[2,3,8,8]
  - call: instanceNormalization(float32[2,3,8,8], scale=float32[3], layout="nhwc")
    gives: error
