op: Shrink
category: Activation
since: 9
summary: Zeroes the elements within `lambd` of 0, and moves the others toward it by `bias`.

typeVariables:
  T: [float, double, float16, integers]

inputs:
  input: { types: T, ranks: N }

attributes:
  bias: { type: float, default: 0.0 }
  lambd: { type: float, default: 0.5 }

outputs:
  output: { types: T, ranks: same as input }

steps: |
  return input

examples:
  - call: Shrink(float[2,3], bias=1.5)
    gives: float[2,3]
