op: reverse
category: Shape
summary: Mirrors `input` along `axes`.
options: MLReverseOptions

inputs:
  input:
    types: any
    ranks: N
    required:
      types: [requiredFloats, int32]
      ranks: 0 to 5

attributes:
  axes:
    description: The dimensions to mirror. Without it, all are mirrored.
    type: list of uint
    optional: true

outputs:
  output:
    types: same as input
    ranks: same as input

steps: |
  require not given(axes) or areAxes(axes, input.rank) else "axes are not distinct dimensions of input"
  return input

examples:
  - call: reverse(float32[2,3], axes=[1])
    gives: float32[2,3]
  - call: reverse(float32[2,3], axes=[2])
    gives: error
