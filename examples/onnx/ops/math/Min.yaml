op: Min
category: Math
since: 13
summary: Keeps the smallest of several tensors at each position.

typeVariables:
  T: numbers

inputs:
  data_0: { types: T, ranks: N, variadic: true }

outputs:
  min:
    types: T
    ranks: max([operand.rank for operand in data_0])

steps: |
  return tensor(T, broadcastAll([operand.shape for operand in data_0]))

examples:
  - call: Min([float[2,3], float[3]])
    gives: float[2,3]
  - call: Min([float[2], float[3]])
    gives: error
