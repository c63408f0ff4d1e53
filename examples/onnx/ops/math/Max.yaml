op: Max
category: Math
since: 13
summary: Keeps the largest of several tensors at each position.

typeVariables:
  T: numbers

inputs:
  data_0: { types: T, ranks: N, variadic: true }

outputs:
  max:
    types: T
    ranks: max([operand.rank for operand in data_0])

steps: |
  return tensor(T, broadcastAll([operand.shape for operand in data_0]))

examples:
  - call: Max([int32[2,1], int32[3], int32[]])
    gives: int32[2,3]
