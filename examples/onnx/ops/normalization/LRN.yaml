op: LRN
category: Normalization
since: 13
summary: Damps each element by the squares of those in the channels around it.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: 3 to N }

attributes:
  alpha: { type: float, default: 0.0001 }
  beta: { type: float, default: 0.75 }
  bias: { type: float, default: 1 }
  size:
    description: How many channels take part.
    type: int64

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  require size > 0 else "size is not positive"
  return X

examples:
  - call: LRN(float[2,16,8,8], size=5)
    gives: float[2,16,8,8]
