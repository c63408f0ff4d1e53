op: ConvTranspose
category: Convolution
since: 22
summary: Spreads each element over a window of the output, as the gradient of `Conv` does.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: 3 to N }
  W:
    description: The channels of `X`, the output channels of one group, and then the kernel.
    types: T
    ranks: same as X
  B: { types: T, ranks: 1, optional: true }

attributes:
  auto_pad: { type: [NOTSET, SAME_UPPER, SAME_LOWER, VALID], default: NOTSET }
  dilations: { type: list of int64, optional: true }
  group: { type: int64, default: 1 }
  kernel_shape: { type: list of int64, optional: true }
  output_padding:
    description: Elements to add at the end of each spatial dimension.
    type: list of int64
    optional: true
  output_shape:
    description: The spatial dimensions of the output. With it, `pads` has no effect.
    type: list of int64
    optional: true
  pads: { type: list of int64, optional: true }
  strides: { type: list of int64, optional: true }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  let lengths = drop(X.shape, 2)
  let count = size(lengths)
  require group > 0 and X.shape[1] % group == 0 else "group does not divide the channels of X"
  require W.shape[0] == X.shape[1] else "W does not start with the channels of X"
  let channels = W.shape[1] * group
  require shapeIfGiven(B, [channels]) else "B is not one number for each output channel"

  let strides = spacings(strides, count)
  let dilations = spacings(dilations, count)
  let spans = kernelSpans(filterKernel(W, kernel_shape), dilations)
  let pads = explicitPads(pads, auto_pad, count)
  require not given(output_padding) or size(output_padding) == count
    else "output_padding is not one number for each spatial dimension"
  let extra = [if given(output_padding) then output_padding[i] else 0 for i in range(count)]
  require all([0 <= extra[i] < max(strides[i], dilations[i]) for i in range(count)])
    else "output_padding is negative, or below neither the stride nor the dilation"
  require not given(output_shape) or size(output_shape) == count
    else "output_shape is not one number for each spatial dimension"

  let spatial = [
    if given(output_shape) then output_shape[i]
    else if auto_pad in ["SAME_UPPER", "SAME_LOWER"] then lengths[i] * strides[i]
    else (lengths[i] - 1) * strides[i] + spans[i] + extra[i] - pads[i] - pads[count + i]
    for i in range(count)
  ]
  return checkedTensor(T, concat([X.shape[0], channels], spatial))

examples:
  - call: ConvTranspose(float[1,4,3,3], float[4,2,3,3], strides=[2,2], output_padding=[1,1])
    gives: float[1,2,8,8]
  - call: ConvTranspose(float[1,4,3,3], float[4,2,3,3], strides=[2,2], output_padding=[2,2])
    gives: error
