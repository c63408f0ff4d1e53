op: StringSplit
category: Text
since: 20
summary: Cuts each string at a delimiter, and lays the pieces along a new last dimension.

typeVariables:
  T1: string
  T2: string
  T3: int64

inputs:
  X: { types: T1, ranks: N }

attributes:
  delimiter:
    description: Without it, any run of white space.
    type: string
    optional: true
  maxsplit: { type: int64, optional: true }

outputs:
  Y:
    description: The pieces, padded with empty strings.
    types: T2
    ranks: X.rank + 1
  Z:
    description: How many pieces each string gave.
    types: T3
    ranks: same as X

steps: |
  let most = if X.size == 0 then 0
    else if given(maxsplit) and 0 <= maxsplit < largest(int64) then maxsplit + 1
    else largest(int64)
  return [tensor(string, concat(X.shape, [between(0, most)])), tensor(int64, X.shape)]

examples:
  - call: StringSplit(string[4], delimiter=",", maxsplit=2)
    gives: string[4,0..3], int64[4]
