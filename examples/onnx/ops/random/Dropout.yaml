op: Dropout
category: Random
since: 22
summary: In training, sets a random share of the elements to zero and scales up the rest.

typeVariables:
  T: [floats, float8s]
  T1: [floats, float8s]
  T2: bool

inputs:
  data: { types: T, ranks: N }
  ratio:
    description: The share to drop. Without it, a half.
    types: T1
    ranks: 0
    optional: true
  training_mode: { types: T2, ranks: 0, optional: true }

attributes:
  seed: { type: int64, optional: true }

outputs:
  output: { types: T, ranks: same as data }
  mask:
    description: True where an element was kept.
    types: T2
    ranks: same as data
    optional: true

steps: |
  return [data, tensor(bool, data.shape)]

examples:
  - call: Dropout(float[2,8], ratio=float[], training_mode=bool[])
    gives: float[2,8], bool[2,8]
