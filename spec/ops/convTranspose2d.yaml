op: convTranspose2d
category: Convolution and pooling
summary: >
  Spreads each element of `input` over a patch weighted by `filter`, which undoes the change of size that `conv2d`
  makes.
options: MLConvTranspose2dOptions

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
    description: The rows cut from the top and bottom of the output, then the columns cut left and right.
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
  outputPadding:
    description: Extra rows and columns at the end of the output, fewer than one stride.
    type: list of uint
    default: [0, 0]
  outputSizes:
    description: The height and width of the output. It overrides `outputPadding`.
    type: list of uint
    optional: true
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
    type: [iohw, hwoi, ohwi]
    default: iohw

outputs:
  output:
    types: same as input
    ranks: 4

steps: |
  let [batches, inputChannels, height, width] = toNchw(input.shape, inputLayout)
  let f = filter.shape
  let [filterChannels, groupChannels, filterHeight, filterWidth] = (
    if filterLayout == "hwoi" then [f[3], f[2], f[0], f[1]]
    else if filterLayout == "ohwi" then [f[3], f[0], f[1], f[2]]
    else f
  )

  # Unlike in conv2d, groups need not divide the input channels: web-platform-tests accepts such a call.
  require groups > 0 else "groups is 0"
  require inputChannels == filterChannels else "input and filter differ in their input channels"
  let outputChannels = groupChannels * groups
  require validDimension(outputChannels) else "there are too many output channels"
  require shapeIfGiven(bias, [outputChannels]) else "bias is not one value for each output channel"

  require isPositivePair(strides) else "strides is not two positive numbers"
  require size(outputPadding) == 2 else "outputPadding is not two numbers"
  require not given(outputSizes) or size(outputSizes) == 2 else "outputSizes is not two numbers"
  let gained = overhang([filterHeight, filterWidth], dilations, padding)
  let least = [(height - 1) * strides[0] + gained[0], (width - 1) * strides[1] + gained[1]]
  let sizes = if given(outputSizes) then outputSizes else [least[i] + outputPadding[i] for i in [0, 1]]
  require all([least[i] <= sizes[i] < least[i] + strides[i] for i in [0, 1]])
    else "outputSizes or outputPadding is not within one stride of the computed size"
  return image(input.type, inputLayout, batches, outputChannels, sizes)

examples:
  - call: convTranspose2d(float32[1,8,16,16], float32[8,3,3,3], strides=[2, 2])
    gives: float32[1,3,33,33]
  - call: convTranspose2d(float32[1,8,16,16], float32[8,3,3,3], strides=[2, 2], outputSizes=[34, 34])
    gives: float32[1,3,34,34]
  - call: convTranspose2d(float32[1,8,16,16], float32[8,3,3,3], outputPadding=[1, 1])
    gives: error
