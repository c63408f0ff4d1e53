op: PRelu
category: Activation
since: 16
summary: Multiplies the negative part of `X` by a learned `slope`.

typeVariables:
  T: [floats, wideIntegers]

inputs:
  X: { types: T, ranks: N }
  slope: { types: T, ranks: 0 to X.rank }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  require broadcastsTo(slope.shape, X.shape) else "slope does not broadcast to X"
  return X

examples:
  - call: PRelu(float[2,3,4], float[3,1])
    gives: float[2,3,4]
  - call: PRelu(float[2,1], float[3])
    gives: error
