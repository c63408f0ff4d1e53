op: Resize
category: Image
since: 19
summary: Interpolates a tensor to new sizes, which are given outright or as factors.

typeVariables:
  T1: basicTypes
  T2: [float, double, float16]

inputs:
  X: { types: T1, ranks: N }
  roi:
    description: For `tf_crop_and_resize`, where the crop starts along each axis, then where it ends, as fractions.
    types: T2
    ranks: 1
    optional: true
    constant: true
  scales: { types: float, ranks: 1, optional: true, constant: true }
  sizes: { types: int64, ranks: 1, optional: true, constant: true }

attributes:
  antialias: { type: int64, default: 0 }
  axes:
    description: The dimensions that `roi`, `scales` and `sizes` speak of. Without it, all.
    type: list of int64
    optional: true
  coordinate_transformation_mode:
    type: [half_pixel, half_pixel_symmetric, pytorch_half_pixel, align_corners, asymmetric, tf_crop_and_resize]
    default: half_pixel
  cubic_coeff_a: { type: float, default: -0.75 }
  exclude_outside: { type: int64, default: 0 }
  extrapolation_value: { type: float, default: 0 }
  keep_aspect_ratio_policy:
    description: Except with `stretch`, all axes take one factor, and `sizes` is only a bound.
    type: [stretch, not_larger, not_smaller]
    default: stretch
  mode: { type: [nearest, linear, cubic], default: nearest }
  nearest_mode: { type: [round_prefer_floor, round_prefer_ceil, floor, ceil], default: round_prefer_floor }

outputs:
  Y: { types: T1, ranks: same as X }

steps: |
  let axes = distinctAxes(if given(axes) then axes else range(X.rank), X.rank)
  let count = size(axes)
  require given(scales) != given(sizes) else "exactly one of scales and sizes must be given"
  require shapeIfGiven(scales, [count]) and shapeIfGiven(sizes, [count])
    else "scales or sizes is not one number for each axis"
  require given(sizes) or keep_aspect_ratio_policy == "stretch" else "keep_aspect_ratio_policy does not apply to scales"
  let crops = given(roi) and coordinate_transformation_mode == "tf_crop_and_resize"
  require not crops or roi.size == 2 * count else "roi is not two numbers for each axis"

  let lengths = [X.shape[axis] for axis in axes]
  let kept = [if crops then roi.value[count + k] - roi.value[k] else 1 for k in range(count)]
  let resized = if given(scales) then [scaledLength(lengths[k] * kept[k], scales.value[k]) for k in range(count)]
    else if keep_aspect_ratio_policy == "stretch" then sizes.value
    else proportionalLengths(lengths, sizes.value, keep_aspect_ratio_policy)
  return checkedTensor(T1, withDimensions(X.shape, axes, resized))

examples:
  - call: Resize(float[1,3,10,10], scales=float[4]=[1,1,0.75,2.5])
    gives: float[1,3,7,25]
  - call: Resize(float[1,3,20,30], sizes=int64[2]=[10,10], axes=[2,3], keep_aspect_ratio_policy="not_larger")
    gives: float[1,3,7,10]
  - call: Resize(float[1,3,10,10])
    gives: error
