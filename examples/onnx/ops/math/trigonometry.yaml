op: [Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Asinh, Acosh, Atanh]
id: tensor-limits-trigonometry
category: Math
since: 22
summary: Applies a circular or hyperbolic function, or its inverse.
members:
  Sin: Takes the sine of each angle, in radians.
  Cos: Takes the cosine of each angle, in radians.
  Tan: Takes the tangent of each angle, in radians.
  Asin: Finds the angle whose sine is each element.
  Acos: Finds the angle whose cosine is each element.
  Atan: Finds the angle whose tangent is each element.
  Sinh: Takes the hyperbolic sine of each element.
  Cosh: Takes the hyperbolic cosine of each element.
  Asinh: Inverts `Sinh` at each element.
  Acosh: Inverts `Cosh` at each element, giving the root that is not negative.
  Atanh: Inverts `Tanh` at each element.

typeVariables:
  T: floats

inputs:
  input: { types: T, ranks: N }

outputs:
  output: { types: T, ranks: same as input }

steps: |
  return input

examples:
  - call: Sin(float[2,3])
    gives: float[2,3]
  - call: Acos(int32[2,3])
    gives: error
