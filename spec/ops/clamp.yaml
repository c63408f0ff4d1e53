op: clamp
category: Activation
summary: Holds each element between `minValue` and `maxValue`.
description: The bounds are converted to the data type of `input` before they are compared.
options: MLClampOptions

inputs:
  input:
    types: any
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5

attributes:
  minValue:
    description: The lower bound. Without it there is none.
    type: unrestricted float
    optional: true
  maxValue:
    description: The upper bound. Without it there is none.
    type: unrestricted float
    optional: true

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  require not given(minValue) or not given(maxValue) or cast(minValue, input.type) <= cast(maxValue, input.type)
    else "minValue is greater than maxValue"
  return input

examples:
  - call: clamp(float32[2,3], minValue=0, maxValue=6)
    gives: float32[2,3]
  - call: clamp(float32[2,3], minValue=0)
    gives: float32[2,3]
  - call: clamp(float32[2,3], minValue=6, maxValue=0)
    gives: error
