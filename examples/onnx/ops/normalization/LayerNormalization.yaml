op: LayerNormalization
category: Normalization
since: 17
summary: Standardizes over the dimensions from `axis` on, then scales and shifts.

typeVariables:
  T: floats
  U: [float, bfloat16]

inputs:
  X: { types: T, ranks: 1 to N }
  Scale: { types: T, ranks: 0 to X.rank }
  B: { types: T, ranks: 0 to X.rank, optional: true }

attributes:
  axis: { type: int64, default: -1 }
  epsilon: { type: float, default: 1e-5 }
  stash_type: { type: U, default: float }

outputs:
  Y: { types: T, ranks: same as X }
  Mean: { types: U, ranks: same as X, optional: true }
  InvStdDev:
    description: One over the standard deviation.
    types: U
    ranks: same as X
    optional: true

steps: |
  let statistic = tensor(stash_type, onesFrom(X.shape, axisIndex(axis, X.rank)))
  require broadcastsTo(Scale.shape, X.shape) else "Scale does not broadcast to X"
  require not given(B) or broadcastsTo(B.shape, X.shape) else "B does not broadcast to X"
  return [X, statistic, statistic]

examples:
  - call: LayerNormalization(float16[2,5,8], float16[8])
    gives: float16[2,5,8], float[2,5,1], float[2,5,1]
  - call: LayerNormalization(float[2,5,8], float[5])
    gives: error
