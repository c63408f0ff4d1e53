op: EyeLike
category: Creation
since: 22
summary: Makes a matrix of the shape of `input`, with ones on a diagonal and zeros around it.

typeVariables:
  T1: [numbers, bool]
  T2: [numbers, bool]

inputs:
  input: { types: T1, ranks: 2 }

attributes:
  dtype:
    description: Without it, the data type of `input`.
    type: T2
    optional: true
  k:
    description: How far above the main diagonal the ones lie.
    type: int64
    default: 0

outputs:
  output: { types: T2, ranks: 2 }

steps: |
  return tensor(if given(dtype) then dtype else T1, input.shape)

examples:
  - call: EyeLike(int32[3,4], dtype=float)
    gives: float[3,4]
