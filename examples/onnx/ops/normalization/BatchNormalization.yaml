op: BatchNormalization
category: Normalization
since: 15
summary: Standardizes each channel by a mean and variance that hold for the whole batch.

typeVariables:
  T: floats
  T1: floats
  T2: floats

inputs:
  X:
    description: Batches, channels, and any further dimensions. A vector has one channel.
    types: T
    ranks: 1 to N
  scale: { types: T1, ranks: 1 }
  B: { types: T1, ranks: 1 }
  input_mean: { types: T2, ranks: 1 }
  input_var: { types: T2, ranks: 1 }

attributes:
  epsilon: { type: float, default: 1e-5 }
  momentum: { type: float, default: 0.9 }
  training_mode:
    description: A [flag]() that takes the statistics from `X`, and brings the running ones up to date.
    type: int64
    default: 0

outputs:
  Y: { types: T, ranks: same as X }
  running_mean: { types: T2, ranks: 1, optional: true, when: training_mode != 0 }
  running_var: { types: T2, ranks: 1, optional: true, when: training_mode != 0 }

steps: |
  let channels = if X.rank == 1 then 1 else X.shape[1]
  require scale.shape == [channels] and B.shape == [channels] else "scale or B is not one number for each channel"
  require input_mean.shape == [channels] and input_var.shape == [channels]
    else "input_mean or input_var is not one number for each channel"
  return if training_mode != 0 then [X, input_mean, input_var] else [X]

examples:
  - call: BatchNormalization(float[2,3,8,8], float[3], float[3], float[3], float[3])
    gives: float[2,3,8,8]
  - call: BatchNormalization(float16[2,3], float[3], float[3], float[3], float[3], training_mode=1)
    gives: float16[2,3], float[3], float[3]
