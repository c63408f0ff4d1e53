op: RandomUniform
category: Random
since: 22
summary: Draws a new tensor whose elements are spread evenly from `low` to `high`.

typeVariables:
  T: floats

attributes:
  dtype: { type: T, default: float }
  high: { type: float, default: 1.0 }
  low: { type: float, default: 0.0 }
  seed: { type: float, optional: true }
  shape: { type: list of int64 }

outputs:
  output: { types: T, ranks: size(shape) }

steps: |
  return checkedTensor(dtype, shape)

examples:
  - call: RandomUniform(shape=[4], dtype=double)
    gives: double[4]
  - call: RandomUniform(shape=[-1])
    gives: error
