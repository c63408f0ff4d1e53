op: ConvInteger
category: Quantization
since: 10
summary: Convolves 8-bit integers, less their zero points, and keeps the 32-bit sums.

typeVariables:
  T1: [int8, uint8]
  T2: [int8, uint8]
  T3: int32

inputs:
  x: { types: T1, ranks: 3 to N }
  w: { types: T2, ranks: same as x }
  x_zero_point: { types: T1, ranks: 0, optional: true }
  w_zero_point: { types: T2, ranks: 0 to 1, optional: true }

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
  require not given(w_zero_point) or isSingle(w_zero_point) or w_zero_point.shape == [w.shape[0]]
    else "w_zero_point is neither one number nor one for each filter"
  return checkedTensor(int32, convolvedShape(x, w, group, kernel_shape, strides, dilations, pads, auto_pad))

examples:
  - call: ConvInteger(uint8[1,3,8,8], int8[4,3,3,3], w_zero_point=int8[4])
    gives: int32[1,4,6,6]
  - call: ConvInteger(uint8[1,3,8,8], int8[4,3,3,3], w_zero_point=int8[3])
    gives: error
