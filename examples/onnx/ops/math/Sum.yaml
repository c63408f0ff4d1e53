op: Sum
category: Math
since: 13
summary: Adds up any number of tensors, after a [broadcast]().

typeVariables:
  T: floats

inputs:
  data_0: { types: T, ranks: N, variadic: true }

outputs:
  sum:
    types: T
    ranks: max([operand.rank for operand in data_0])

steps: |
  return tensor(T, broadcastAll([operand.shape for operand in data_0]))

examples:
  - call: Sum([float[4,1], float[1,5], float[5]])
    gives: float[4,5]
