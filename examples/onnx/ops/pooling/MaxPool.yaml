op: MaxPool
category: Pooling
since: 22
summary: Keeps the largest element of each sliding window, and tells where it was.

typeVariables:
  T: [floats, int8, uint8]
  I: int64

inputs:
  X: { types: T, ranks: 3 to N }

attributes:
  auto_pad: { type: [NOTSET, SAME_UPPER, SAME_LOWER, VALID], default: NOTSET }
  ceil_mode: { type: int64, default: 0 }
  dilations: { type: list of int64, optional: true }
  kernel_shape: { type: list of int64 }
  pads: { type: list of int64, optional: true }
  storage_order:
    description: Whether `Indices` counts in row-major order (0) or column-major order (1).
    type: int64
    default: 0
  strides: { type: list of int64, optional: true }

outputs:
  Y: { types: T, ranks: same as X }
  Indices:
    description: Positions in the flattened `X`.
    types: I
    ranks: same as X
    optional: true

steps: |
  require storage_order in [0, 1] else "storage_order is neither 0 nor 1"
  let shape = pooledShape(X, kernel_shape, strides, dilations, pads, auto_pad, ceil_mode)
  return [checkedTensor(T, shape), tensor(int64, shape)]

examples:
  - call: MaxPool(float[1,3,8,8], kernel_shape=[3,3], strides=[2,2], pads=[1,1,1,1])
    gives: float[1,3,4,4], int64[1,3,4,4]
  - call: MaxPool(float[1,3,8], kernel_shape=[3], pads=[1,1], auto_pad="VALID")
    gives: error
