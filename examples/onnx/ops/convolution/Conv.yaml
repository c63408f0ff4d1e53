op: Conv
category: Convolution
since: 22
summary: Slides filters over the spatial dimensions, and gives one channel for each filter.

typeVariables:
  T: floats

inputs:
  X:
    description: Batches, channels, and then the spatial dimensions.
    types: T
    ranks: 3 to N
  W:
    description: Filters, the channels of one group, and then the kernel.
    types: T
    ranks: same as X
  B: { types: T, ranks: 1, optional: true }

attributes:
  auto_pad: { type: [NOTSET, SAME_UPPER, SAME_LOWER, VALID], default: NOTSET }
  dilations: { type: list of int64, optional: true }
  group: { type: int64, default: 1 }
  kernel_shape: { type: list of int64, optional: true }
  pads:
    description: The padding before each spatial dimension, then that after each.
    type: list of int64
    optional: true
  strides: { type: list of int64, optional: true }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  require shapeIfGiven(B, [W.shape[0]]) else "B is not one number for each filter"
  return checkedTensor(T, convolvedShape(X, W, group, kernel_shape, strides, dilations, pads, auto_pad))

examples:
  - call: Conv(float[1,3,32,32], float[8,3,5,5], strides=[2,2], pads=[2,2,2,2])
    gives: float[1,8,16,16]
  - call: Conv(float[1,4,9], float[6,2,3], group=2, strides=[2], auto_pad="SAME_UPPER")
    gives: float[1,6,5]
  - call: Conv(float[1,3,32,32], float[8,4,5,5])
    gives: error
