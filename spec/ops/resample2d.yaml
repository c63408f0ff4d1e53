op: resample2d
category: Convolution and pooling
summary: Resizes two dimensions of `input` by interpolation.
options: MLResample2dOptions

inputs:
  input:
    types: [floats, uint8, int8]
    ranks: 4
    required:
      types: requiredFloats

attributes:
  mode:
    description: How values between the samples are found.
    type: [nearest-neighbor, linear]
    default: nearest-neighbor
  scales:
    description: The factor for each of `axes`. The new size is rounded down.
    type: list of float
    default: [1, 1]
  sizes:
    description: The new size for each of `axes`. It overrides `scales`.
    type: list of uint
    optional: true
  axes:
    description: The two dimensions to resize.
    type: list of uint
    default: [2, 3]

outputs:
  output:
    types: same as input
    ranks: 4

steps: |
  require isPositivePair(scales) else "scales is not two positive numbers"
  require not given(sizes) or isPositivePair(sizes) else "sizes is not two positive numbers"
  require size(axes) == 2 and areAxes(axes, 4) else "axes are not two distinct dimensions of input"
  let resized = if given(sizes) then sizes else [floor(input.shape[axes[i]] * scales[i]) for i in [0, 1]]
  require areValidDimensions(resized) else "a resized dimension is not a valid dimension"
  return tensor(input.type, withDimension(withDimension(input.shape, axes[0], resized[0]), axes[1], resized[1]))

examples:
  - call: resample2d(float32[1,3,10,20], scales=[2, 0.5])
    gives: float32[1,3,20,10]
  - call: resample2d(float32[1,10,20,3], sizes=[5, 6], axes=[1, 2])
    gives: float32[1,5,6,3]
  - call: resample2d(float32[1,3,10,20], scales=[0.01, 1])
    gives: error
