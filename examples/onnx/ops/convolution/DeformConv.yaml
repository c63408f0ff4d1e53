op: DeformConv
category: Convolution
since: 22
summary: Convolves with a kernel whose every tap is moved by an offset of its own.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: 3 to N }
  W: { types: T, ranks: same as X }
  offset:
    description: For each position of the output, how far each tap moves along each spatial dimension.
    types: T
    ranks: same as X
  B: { types: T, ranks: 1, optional: true }
  mask:
    description: For each position of the output, a weight for each tap.
    types: T
    ranks: same as X
    optional: true

attributes:
  dilations: { type: list of int64, optional: true }
  group: { type: int64, default: 1 }
  kernel_shape: { type: list of int64, optional: true }
  offset_group: { type: int64, default: 1 }
  pads: { type: list of int64, optional: true }
  strides: { type: list of int64, optional: true }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  let shape = convolvedShape(X, W, group, kernel_shape, strides, dilations, pads, "NOTSET")
  require shapeIfGiven(B, [W.shape[0]]) else "B is not one number for each filter"
  require offset_group > 0 and X.shape[1] % offset_group == 0 else "offset_group does not divide the channels of X"
  let taps = offset_group * product(drop(W.shape, 2))
  require offset.shape == withDimension(shape, 1, taps * (X.rank - 2))
    else "offset is not one vector for each tap and position"
  require shapeIfGiven(mask, withDimension(shape, 1, taps)) else "mask is not one number for each tap and position"
  return tensor(T, withDimension(offset.shape, 1, W.shape[0]))

examples:
  - call: DeformConv(float[1,3,5,5], float[4,3,2,2], float[1,8,4,4], mask=float[1,4,4,4])
    gives: float[1,4,4,4]
  - call: DeformConv(float[1,3,5,5], float[4,3,2,2], float[1,8,5,5])
    gives: error
