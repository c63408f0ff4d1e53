op: matmul
category: Matrix
summary: Multiplies two stacks of matrices, whose leading dimensions are [broadcast](#broadcast).

inputs:
  a:
    types: floats
    ranks: 2 to N
    required:
      types: requiredFloats
      ranks: 2 to 5
  b:
    types: same as a
    ranks: 2 to N
    required:
      ranks: 2 to 5

outputs:
  output:
    types: same as a
    ranks: 2 to N
    required:
      ranks: 2 to 5

steps: |
  let [rows, aColumns] = drop(a.shape, a.rank - 2)
  let [bRows, columns] = drop(b.shape, b.rank - 2)
  require aColumns == bRows else "the columns of a do not match the rows of b"
  let stack = broadcast(take(a.shape, a.rank - 2), take(b.shape, b.rank - 2))
  return tensor(a.type, concat(stack, [rows, columns]))

examples:
  - call: matmul(float32[5,1,2,3], float32[6,3,4])
    gives: float32[5,6,2,4]
  - call: matmul(float32[2,3], float32[2,3])
    gives: error
