op: conv2d
category: Convolution and pooling
summary: Slides `filter` over the height and width of `input`, and takes a weighted sum at each position.
options: MLConv2dOptions

inputs:
  input:
    description: A batch of images.
    types: floats
    ranks: 4
    required:
      types: requiredFloats
  filter:
    description: The weights.
    types: same as input
    ranks: 4
  bias:
    description: An offset for each output channel.
    optional: true
    types: same as input
    ranks: 1

attributes:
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
  groups:
    description: The number of independent groups that the channels are split into.
    type: uint
    default: 1
  inputLayout:
    description: The [layout](#layout) of `input` and of the output.
    type: [nchw, nhwc]
    default: nchw
  filterLayout:
    description: The layout of `filter`.
    type: [oihw, hwio, ohwi, ihwo]
    default: oihw

outputs:
  output:
    types: same as input
    ranks: 4

steps: |
  let [batches, inputChannels, height, width] = toNchw(input.shape, inputLayout)
  let f = filter.shape
  let [outputChannels, groupChannels, filterHeight, filterWidth] = (
    if filterLayout == "hwio" then [f[3], f[2], f[0], f[1]]
    else if filterLayout == "ohwi" then [f[0], f[3], f[1], f[2]]
    else if filterLayout == "ihwo" then [f[3], f[0], f[1], f[2]]
    else f
  )

  require groups > 0 else "groups is 0"
  require inputChannels % groups == 0 else "groups does not divide the input channels"
  require inputChannels / groups == groupChannels else "filter does not have the input channels of one group"
  require outputChannels % groups == 0 else "groups does not divide the output channels"
  require shapeIfGiven(bias, [outputChannels]) else "bias is not one value for each output channel"

  let positions = windowPositions([height, width], [filterHeight, filterWidth], strides, dilations, padding)
  return image(input.type, inputLayout, batches, outputChannels, [floor(count) for count in positions])

examples:
  - call: conv2d(float32[1,3,32,32], float32[8,3,5,5])
    gives: float32[1,8,28,28]
  - call: conv2d(float32[1,32,32,3], float32[8,3,3,3], padding=[1, 1, 1, 1], strides=[2, 2], inputLayout="nhwc")
    gives: float32[1,16,16,8]
  - call: conv2d(float32[1,3,32,32], float32[8,4,5,5])
    gives: error
