op: GroupedMatMul
category: Matrix
since: 29
summary: Multiplies each row by the weight matrices that `group_indices` picks for it.

typeVariables:
  T: floats
  Tind: indexTypes

inputs:
  input: { types: T, ranks: 2 }
  weights:
    description: One matrix for each group.
    types: T
    ranks: 3
  group_indices: { types: Tind, ranks: 2 }
  bias: { types: T, ranks: 2, optional: true }

attributes:
  transB: { type: int64, default: 0 }

outputs:
  output: { types: T, ranks: 3 }

steps: |
  let [rows, columns] = input.shape
  let groups = weights.shape[0]
  let matrix = drop(weights.shape, 1)
  let [weightRows, features] = if transB == 0 then matrix else reverse(matrix)
  require weightRows == columns else "the columns of input do not match the rows of the weights"
  require group_indices.shape[0] == rows else "group_indices and input differ in their rows"
  require shapeIfGiven(bias, [groups, features]) else "bias is not one row of the output for each group"
  return tensor(T, [rows, group_indices.shape[1], features])

examples:
  - call: GroupedMatMul(float[5,3], float[8,3,4], int64[5,2])
    gives: float[5,2,4]
  - call: GroupedMatMul(float[5,3], float[8,3,4], int64[5,2], transB=1)
    gives: error
