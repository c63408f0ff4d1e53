op: QLinearConv
category: Quantization
since: 10
summary: Does the work of `Conv` on quantized tensors, and quantizes the result.

typeVariables:
  T1: [int8, uint8]
  T2: [int8, uint8]
  T3: [int8, uint8]
  T4: int32

inputs:
  x: { types: T1, ranks: 3 to N }
  x_scale: { types: float, ranks: 0 }
  x_zero_point: { types: T1, ranks: 0 }
  w: { types: T2, ranks: same as x }
  w_scale: { types: float, ranks: 0 to 1 }
  w_zero_point: { types: T2, ranks: same as w_scale }
  y_scale: { types: float, ranks: 0 }
  y_zero_point: { types: T3, ranks: 0 }
  B: { types: T4, ranks: 1, optional: true }

attributes:
  auto_pad: { type: [NOTSET, SAME_UPPER, SAME_LOWER, VALID], default: NOTSET }
  dilations: { type: list of int64, optional: true }
  group: { type: int64, default: 1 }
  kernel_shape: { type: list of int64, optional: true }
  pads: { type: list of int64, optional: true }
  strides: { type: list of int64, optional: true }

outputs:
  y: { types: T3, ranks: same as x }

steps: |
  let filters = w.shape[0]
  require isSingle(w_scale) or w_scale.shape == [filters] else "w_scale is neither one number nor one for each filter"
  require w_zero_point.shape == w_scale.shape else "w_zero_point and w_scale differ in shape"
  require shapeIfGiven(B, [filters]) else "B is not one number for each filter"
  return checkedTensor(T3, convolvedShape(x, w, group, kernel_shape, strides, dilations, pads, auto_pad))

examples:
  - call: QLinearConv(uint8[1,3,8,8], float[], uint8[], int8[4,3,3,3], float[4], int8[4], float[], uint8[])
    gives: uint8[1,4,6,6]
