op: Mean
category: Math
since: 13
summary: Averages a list of tensors, position by position.

typeVariables:
  T: floats

inputs:
  data_0: { types: T, ranks: N, variadic: true }

outputs:
  mean:
    types: T
    ranks: max([operand.rank for operand in data_0])

steps: |
  return tensor(T, broadcastAll([operand.shape for operand in data_0]))

examples:
  - call: Mean([float[2,3], float[2,3]])
    gives: float[2,3]
