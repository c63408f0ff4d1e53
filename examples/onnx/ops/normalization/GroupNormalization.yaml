op: GroupNormalization
category: Normalization
since: 21
summary: Splits the channels of each sample into groups, and standardizes within each.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: 2 to N }
  scale: { types: T, ranks: 1 }
  bias: { types: T, ranks: 1 }

attributes:
  epsilon: { type: float, default: 1e-5 }
  num_groups: { type: int64 }
  stash_type: { type: dataType, default: float }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  let channels = X.shape[1]
  require num_groups > 0 and channels % num_groups == 0 else "num_groups does not divide the channels"
  require scale.shape == [channels] and bias.shape == [channels] else "scale or bias is not one number for each channel"
  require stash_type in floats else "stash_type is not a floating-point type"
  return X

examples:
  - call: GroupNormalization(float[2,6,8,8], float[6], float[6], num_groups=3)
    gives: float[2,6,8,8]
  - call: GroupNormalization(float[2,6,8,8], float[6], float[6], num_groups=4)
    gives: error
