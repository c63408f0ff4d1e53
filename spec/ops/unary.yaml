op: [ceil, cos, erf, exp, floor, log, reciprocal, roundEven, sin, sqrt, tan]
id: tensor-limits-elementwise-unary-ceil-cos-erf-exp-floor-log-reciprocal-roundeven-sin-sqrt-tan
category: Element-wise arithmetic
summary: Applies a function of one real number throughout `input`.
members:
  ceil: Rounds each element up to a whole number.
  cos: Takes the cosine of each angle, in radians.
  erf: Applies the Gauss error function.
  exp: Raises e to the power of each element.
  floor: Rounds each element down to a whole number.
  log: Takes the natural logarithm of each element.
  reciprocal: Divides 1 by each element.
  roundEven: Rounds to the nearest whole number, and a tie to the even one.
  sin: Takes the sine of each angle, in radians.
  sqrt: Takes the square root of each element.
  tan: Takes the tangent of each angle, in radians.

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

decomposition:
  tan: |
    return op.div(op.sin(input), op.cos(input))

examples:
  - call: ceil(float32[2,3])
    gives: float32[2,3]
  - call: sqrt(int32[2,3])
    gives: error
