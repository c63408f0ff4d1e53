op: Bernoulli
category: Random
since: 22
summary: Tosses a coin for each element, which is the chance of a 1.

typeVariables:
  T1: floats
  T2: [numbers, bool]

inputs:
  input: { types: T1, ranks: N }

attributes:
  dtype:
    description: Without it, the data type of `input`.
    type: T2
    optional: true
  seed: { type: float, optional: true }

outputs:
  output: { types: T2, ranks: same as input }

steps: |
  return tensor(if given(dtype) then dtype else T1, input.shape)

examples:
  - call: Bernoulli(float[2,3], dtype=bool)
    gives: bool[2,3]
