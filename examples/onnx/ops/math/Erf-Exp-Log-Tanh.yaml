op: [Erf, Exp, Log, Tanh]
category: Math
since: 13
summary: Evaluates a transcendental function everywhere in `input`.
members:
  Erf: Evaluates the Gauss error function at each element.
  Exp: Raises e to the power of each element.
  Log: Takes the natural logarithm of each element.
  Tanh: Takes the hyperbolic tangent of each element.

typeVariables:
  T: floats

inputs:
  input: { types: T, ranks: N }

outputs:
  output: { types: T, ranks: same as input }

steps: |
  return input

examples:
  - call: Exp(float[2,3])
    gives: float[2,3]
  - call: Log(int64[4])
    gives: error
