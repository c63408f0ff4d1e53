op: view
category: Shapes
summary: Reads part of a [buffer]() as a tensor of another data type and shape.
description: >
  The output is an [alias]() of `source`: nothing is copied. To repeat elements instead, use `broadcast_to`.
inputs:
  source:
    types: [i8]
    ranks: 1
attributes:
  element:
    type: dataType
    description: The data type of the output.
  shape:
    type: list of uint
    description: The shape of the output, in row-major order.
  skip:
    type: uint
    default: 0
    description: How many bytes lie before the first element.
outputs:
  result:
    types: same as element
    ranks: size(shape)
steps: |
  require all([validDimension(n) for n in shape]) else "shape has an invalid dimension"
  require skip + product(shape) * bytesOf(element) <= source.size else "the buffer is too short"
  return tensor(element, shape)
examples:
  - call: view(i8[64], element=f32, shape=[3, 4], skip=16)
    gives: f32[3,4]
  - call: view(i8[64], element=f64, shape=[3, 4])
    gives: error
