op: Multinomial
category: Random
since: 22
summary: Draws `sample_size` classes for each row of scores.

typeVariables:
  T1: floats
  T2: indexTypes

inputs:
  input:
    description: For each row and class, the logarithm of a weight.
    types: T1
    ranks: 2

attributes:
  dtype: { type: T2, default: int32 }
  sample_size: { type: int64, default: 1 }
  seed: { type: float, optional: true }

outputs:
  output: { types: T2, ranks: 2 }

steps: |
  return checkedTensor(dtype, [input.shape[0], sample_size])

examples:
  - call: Multinomial(float[2,10], sample_size=5)
    gives: int32[2,5]
