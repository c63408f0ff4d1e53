op: LpPool
category: Pooling
since: 22
summary: Reduces each sliding window to its norm of order `p`.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: 3 to N }

attributes:
  auto_pad: { type: [NOTSET, SAME_UPPER, SAME_LOWER, VALID], default: NOTSET }
  ceil_mode: { type: int64, default: 0 }
  dilations: { type: list of int64, optional: true }
  kernel_shape: { type: list of int64 }
  p: { type: int64, default: 2 }
  pads: { type: list of int64, optional: true }
  strides: { type: list of int64, optional: true }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return checkedTensor(T, pooledShape(X, kernel_shape, strides, dilations, pads, auto_pad, ceil_mode))

examples:
  - call: LpPool(float[1,3,10], kernel_shape=[3], dilations=[2])
    gives: float[1,3,6]
