op: RandomNormalLike
category: Random
since: 22
summary: Does what `RandomNormal` does, in the shape of `input`.

typeVariables:
  T1: basicTypes
  T2: floats

inputs:
  input: { types: T1, ranks: N }

attributes:
  dtype:
    description: Without it, the data type of `input`.
    type: T2
    optional: true
  mean: { type: float, default: 0.0 }
  scale:
    description: The standard deviation.
    type: float
    default: 1.0
  seed: { type: float, optional: true }

outputs:
  output: { types: T2, ranks: same as input }

steps: |
  require given(dtype) or T1 in floats else "dtype is needed where input is not of a floating-point type"
  return tensor(if given(dtype) then dtype else T1, input.shape)

examples:
  - call: RandomNormalLike(int32[2,3], dtype=float)
    gives: float[2,3]
  - call: RandomNormalLike(int32[2,3])
    gives: error
