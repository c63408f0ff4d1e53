op: Cast
category: Conversion
since: 28
summary: Converts each element to the data type `to`.

typeVariables:
  T1: [numbers, narrowTypes, bool, string, float6s]
  T2: [numbers, narrowTypes, bool, string, float6s]

inputs:
  input: { types: T1, ranks: N }

attributes:
  round_mode:
    description: How a value is rounded to `float8e8m0`.
    type: [up, down, nearest]
    default: up
  saturate:
    description: A [flag]() that turns an overflow of an 8-bit float into its largest value.
    type: int64
    default: 1
  to: { type: T2 }

outputs:
  output: { types: T2, ranks: same as input }

steps: |
  return tensor(to, input.shape)

examples:
  - call: Cast(float[2,3], to=int4)
    gives: int4[2,3]
  - call: Cast(complex64[2,3], to=float)
    gives: error
