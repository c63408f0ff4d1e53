op: RandomNormal
category: Random
since: 22
summary: Draws a new tensor from the normal distribution around `mean`.

typeVariables:
  T: floats

attributes:
  dtype: { type: T, default: float }
  mean: { type: float, default: 0.0 }
  scale:
    description: The standard deviation.
    type: float
    default: 1.0
  seed: { type: float, optional: true }
  shape: { type: list of int64 }

outputs:
  output: { types: T, ranks: size(shape) }

steps: |
  return checkedTensor(dtype, shape)

examples:
  - call: RandomNormal(shape=[2, 3])
    gives: float[2,3]
