op: maxPool2d
id: tensor-limits-pooling-maxpool2d
category: Convolution and pooling
summary: Keeps the largest element at each position of a window that moves over height and width.
options: MLPool2dOptions

inputs:
  input:
    description: A batch of images.
    types: any
    ranks: 4
    required:
      types: requiredFloats

attributes:
  windowDimensions:
    description: The height and width of the window. Without it, the window is the whole image.
    type: list of uint
    optional: true
  padding:
    description: The rows added above and below, then the columns added left and right.
    type: list of uint
    default: [0, 0, 0, 0]
  strides:
    description: The [stride](#stride) down and across.
    type: list of uint
    default: [1, 1]
  dilations:
    description: The [dilation](#dilation) down and across.
    type: list of uint
    default: [1, 1]
  layout:
    description: The [layout](#layout) of `input` and of the output.
    type: [nchw, nhwc]
    default: nchw
  outputShapeRounding:
    description: Whether a last, partial window is dropped or kept.
    type: [floor, ceil]
    default: floor
  outputSizes:
    description: The height and width of the output. It overrides `outputShapeRounding`.
    type: list of uint
    optional: true

outputs:
  output:
    types: same as input
    ranks: 4

steps: |
  return pool(input, layout, windowDimensions, strides, dilations, padding, outputShapeRounding, outputSizes)

examples:
  - call: maxPool2d(float32[1,3,7,7], windowDimensions=[2, 2], strides=[2, 2])
    gives: float32[1,3,3,3]
  - call: maxPool2d(float32[1,3,7,7], windowDimensions=[2, 2], strides=[2, 2], outputSizes=[4, 4])
    gives: float32[1,3,4,4]
  - call: maxPool2d(float32[1,3,7,7], windowDimensions=[8, 8])
    gives: error
