op: RMSNormalization
category: Normalization
since: 23
summary: Divides by the root mean square of the dimensions from `axis` on, and applies `scale`.

typeVariables:
  T: floats
  V: floats

inputs:
  X: { types: T, ranks: 1 to N }
  scale: { types: V, ranks: 0 to X.rank }

attributes:
  axis: { type: int64, default: -1 }
  epsilon: { type: float, default: 1e-5 }
  stash_type: { type: dataType, default: float }

outputs:
  Y: { types: V, ranks: same as X }

steps: |
  require isAxis(axis, X.rank) else "axis is not a dimension of X"
  require broadcastsTo(scale.shape, X.shape) else "scale does not broadcast to X"
  require stash_type in floats else "stash_type is not a floating-point type"
  return tensor(V, X.shape)

examples:
  - call: RMSNormalization(float[2,5,8], float16[8])
    gives: float16[2,5,8]
  - call: RMSNormalization(float[2,5,8], float[8], axis=3)
    gives: error
