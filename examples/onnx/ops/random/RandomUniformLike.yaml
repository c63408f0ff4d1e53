op: RandomUniformLike
category: Random
since: 22
summary: Takes the shape of `input`, and fills it as `RandomUniform` would.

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
  high: { type: float, default: 1.0 }
  low: { type: float, default: 0.0 }
  seed: { type: float, optional: true }

outputs:
  output: { types: T2, ranks: same as input }

steps: |
  require given(dtype) or T1 in floats else "dtype is needed where input is not of a floating-point type"
  return tensor(if given(dtype) then dtype else T1, input.shape)

examples:
  - call: RandomUniformLike(float16[2,3])
    gives: float16[2,3]
