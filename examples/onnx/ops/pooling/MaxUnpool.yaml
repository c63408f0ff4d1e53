op: MaxUnpool
category: Pooling
since: 22
summary: Puts the elements that `MaxPool` kept back in their places, with zeros between them.

typeVariables:
  T1: floats
  T2: int64

inputs:
  X: { types: T1, ranks: 3 to N }
  I: { types: T2, ranks: same as X }
  output_shape:
    description: The whole shape of the output. With it, `pads` has no effect.
    types: T2
    ranks: 1
    optional: true
    constant: true

attributes:
  kernel_shape: { type: list of int64 }
  pads: { type: list of int64, optional: true }
  strides: { type: list of int64, optional: true }

outputs:
  output: { types: T1, ranks: same as X }

steps: |
  require I.shape == X.shape else "I and X differ in shape"
  let lengths = drop(X.shape, 2)
  let count = size(lengths)
  let kernel = poolingKernel(kernel_shape, count)
  let strides = spacings(strides, count)
  let pads = explicitPads(pads, "NOTSET", count)
  require shapeIfGiven(output_shape, [X.rank]) else "output_shape is not one number for each dimension of X"
  let spatial = [(lengths[i] - 1) * strides[i] + kernel[i] - pads[i] - pads[count + i] for i in range(count)]
  return checkedTensor(T1, if given(output_shape) then output_shape.value else concat(take(X.shape, 2), spatial))

examples:
  - call: MaxUnpool(float[1,3,2,2], int64[1,3,2,2], kernel_shape=[2,2], strides=[2,2])
    gives: float[1,3,4,4]
  - call: MaxUnpool(float[1,3,2], int64[1,3,2], output_shape=int64[3]=[1,3,5], kernel_shape=[2], strides=[2])
    gives: float[1,3,5]
