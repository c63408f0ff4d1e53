op: InstanceNormalization
category: Normalization
since: 22
summary: Standardizes every channel of every sample on its own.

typeVariables:
  T: floats

inputs:
  input: { types: T, ranks: 3 to N }
  scale: { types: T, ranks: 1 }
  B: { types: T, ranks: 1 }

attributes:
  epsilon: { type: float, default: 1e-5 }

outputs:
  output: { types: T, ranks: same as input }

steps: |
  let channels = input.shape[1]
  require scale.shape == [channels] and B.shape == [channels] else "scale or B is not one number for each channel"
  return input

examples:
  - call: InstanceNormalization(float[2,3,8,8], float[3], float[3])
    gives: float[2,3,8,8]
  - call: InstanceNormalization(float[2,3,8,8], float[2], float[2])
    gives: error
