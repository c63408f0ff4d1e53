op: RegexFullMatch
category: Text
since: 20
summary: Tells for each string whether the whole of it matches a regular expression.

typeVariables:
  T1: string
  T2: bool

inputs:
  X: { types: T1, ranks: N }

attributes:
  pattern:
    description: In the syntax of RE2.
    type: string
    optional: true

outputs:
  Y: { types: T2, ranks: same as X }

steps: |
  return tensor(bool, X.shape)

examples:
  - call: RegexFullMatch(string[2,3], pattern="a+")
    gives: bool[2,3]
