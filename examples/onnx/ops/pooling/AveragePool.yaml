op: AveragePool
category: Pooling
since: 22
summary: Takes the mean of each window that slides over the spatial dimensions.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: 3 to N }

attributes:
  auto_pad: { type: [NOTSET, SAME_UPPER, SAME_LOWER, VALID], default: NOTSET }
  ceil_mode:
    description: A [flag]() that lets a last window hang over the end of the padding.
    type: int64
    default: 0
  count_include_pad:
    description: A [flag]() that counts padding toward the divisor.
    type: int64
    default: 0
  dilations: { type: list of int64, optional: true }
  kernel_shape: { type: list of int64 }
  pads: { type: list of int64, optional: true }
  strides: { type: list of int64, optional: true }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return checkedTensor(T, pooledShape(X, kernel_shape, strides, dilations, pads, auto_pad, ceil_mode))

examples:
  - call: AveragePool(float[1,3,7,7], kernel_shape=[2,2], strides=[2,2])
    gives: float[1,3,3,3]
  - call: AveragePool(float[1,3,7,7], kernel_shape=[2,2], strides=[2,2], ceil_mode=1)
    gives: float[1,3,4,4]
  - call: AveragePool(float[1,3,7,7], kernel_shape=[2])
    gives: error
