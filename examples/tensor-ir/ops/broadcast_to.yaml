op: broadcast_to
category: Shapes
summary: Broadcasts a tensor to a specified shape.
description: >
  The two shapes are lined up at their last dimension. Where `source` has a size of 1, or no dimension at all, its
  elements are repeated.
inputs:
  source:
    types: any
    ranks: N
attributes:
  shape:
    type: list of uint
    description: The shape of the output.
outputs:
  result:
    types: same as source
    ranks: size(shape)
steps: |
  require all([validDimension(n) for n in shape]) else "shape has an invalid dimension"
  require broadcastsTo(source.shape, shape) else "source does not broadcast to shape"
  return tensor(source.type, shape)
examples:
  - call: broadcast_to(f32[3,1], shape=[2, 3, 4])
    gives: f32[2,3,4]
  - call: broadcast_to(f32[3,2], shape=[3, 4])
    gives: error
