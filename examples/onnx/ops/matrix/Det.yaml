op: Det
category: Matrix
since: 22
summary: Takes the determinant of each square matrix in a stack.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: 2 to N }

outputs:
  Y: { types: T, ranks: X.rank - 2 }

steps: |
  let [rows, columns] = drop(X.shape, X.rank - 2)
  require rows == columns else "the matrices are not square"
  return tensor(T, take(X.shape, X.rank - 2))

examples:
  - call: Det(float[5,3,3])
    gives: float[5]
  - call: Det(float[2,3])
    gives: error
