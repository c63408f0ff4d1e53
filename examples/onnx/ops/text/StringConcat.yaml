op: StringConcat
category: Text
since: 20
summary: Appends each string of `Y` to the matching one of `X`.

typeVariables:
  T: string

inputs:
  X: { types: T, ranks: N }
  Y: { types: T, ranks: N }

outputs:
  Z:
    types: T
    ranks: max(X.rank, Y.rank)

steps: |
  return tensor(string, broadcast(X.shape, Y.shape))

examples:
  - call: StringConcat(string[2,1], string[3])
    gives: string[2,3]
  - call: StringConcat(string[2], string[3])
    gives: error
