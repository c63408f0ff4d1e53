op: Concat
category: Shape
since: 13
summary: Joins tensors end to end along `axis`.

typeVariables:
  T: basicTypes

inputs:
  inputs: { types: T, ranks: 1 to N, variadic: true }

attributes:
  axis: { type: int64 }

outputs:
  concat_result: { types: T, ranks: same as inputs }

steps: |
  let first = inputs[0]
  let axis = axisIndex(axis, first.rank)
  require all([operand.rank == first.rank for operand in inputs]) else "inputs differ in rank"
  require all([operand.shape == withDimension(first.shape, axis, operand.shape[axis]) for operand in inputs])
    else "inputs differ in a dimension other than axis"
  let length = sum([operand.shape[axis] for operand in inputs])
  require validDimension(length) else "the joined dimension is too large for an int64"
  return tensor(T, withDimension(first.shape, axis, length))

examples:
  - call: Concat([float[2,3], float[2,5]], axis=-1)
    gives: float[2,8]
  - call: Concat([float[2,3], float[2,5]], axis=0)
    gives: error
