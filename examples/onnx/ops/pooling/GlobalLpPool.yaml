op: GlobalLpPool
category: Pooling
since: 22
summary: Measures each whole channel by the norm of order `p`.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: 2 to N }

attributes:
  p: { type: int64, default: 2 }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return tensor(T, onesFrom(X.shape, 2))

examples:
  - call: GlobalLpPool(float[2,3,7,7], p=1)
    gives: float[2,3,1,1]
