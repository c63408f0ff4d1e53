op: hardSwish
category: Activation
summary: Multiplies each element by a ramp that rises from 0 at -3 to 1 at 3.

inputs:
  input:
    types: floats
    ranks: N
    required:
      types: requiredFloats
      ranks: 0 to 5

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  return input

decomposition: |
  return op.mul(input, op.hardSigmoid(input, alpha=1 / 6, beta=0.5))

examples:
  - call: hardSwish(float32[2,3])
    gives: float32[2,3]
  - call: hardSwish(int32[2,3])
    gives: error
