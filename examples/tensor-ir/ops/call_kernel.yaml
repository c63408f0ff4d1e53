op: call_kernel
category: Calls
summary: Runs an external kernel on any number of tensors, and gives its output.
description: >
  The compiler cannot see inside the kernel, so the caller states the data type and the shape of what it writes.
inputs:
  arguments:
    variadic: true
    types: any
    ranks: N
    description: What the kernel reads, in the order of its parameters.
attributes:
  kernel:
    type: string
    description: The symbol that the linker resolves.
  element:
    type: dataType
    description: The data type of the output.
  shape:
    type: list of uint
    description: The shape of the output.
outputs:
  result:
    types: same as element
    ranks: size(shape)
steps: |
  require all([validDimension(n) for n in shape]) else "shape has an invalid dimension"
  return tensor(element, shape)
examples:
  - call: call_kernel([f16[4,8], f16[8,2]], kernel="hgemm", element=f32, shape=[4, 2])
    gives: f32[4,2]
  - call: call_kernel([], kernel="hgemm", element=f32, shape=[4, 2])
    gives: error
