op: concat
category: Shape
summary: Joins `inputs` end to end along `axis`.

inputs:
  inputs:
    description: Tensors that agree in everything but their size along `axis`.
    variadic: true
    types: any
    ranks: 1 to N
    required:
      types: [requiredFloats, int32]
      ranks: 1 to 5

attributes:
  axis:
    description: The dimension to join along.
    type: uint

outputs:
  output:
    types: same as inputs
    ranks: same as inputs

steps: |
  let first = inputs[0]
  require size(inputs) <= 8192 else "there are more than 8192 inputs"
  require axis < first.rank else "axis is not a dimension of the inputs"
  require all([input.type == first.type for input in inputs]) else "the inputs differ in data type"
  require all([input.rank == first.rank for input in inputs]) else "the inputs differ in rank"
  require all([input.shape == withDimension(first.shape, axis, input.shape[axis]) for input in inputs])
    else "the inputs differ in a dimension other than axis"
  let total = sum([input.shape[axis] for input in inputs])
  require validDimension(total) else "the joined dimension is too large"
  return tensor(first.type, withDimension(first.shape, axis, total))

examples:
  - call: concat([float32[2,3], float32[2,4]], axis=1)
    gives: float32[2,7]
  - call: concat([float32[2,3], float32[2,4]], axis=0)
    gives: error
