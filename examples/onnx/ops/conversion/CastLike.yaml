op: CastLike
category: Conversion
since: 25
summary: Does a `Cast` to whichever data type `target_type` has.

typeVariables:
  T1: [numbers, narrowTypes, bool, string]
  T2: [numbers, narrowTypes, bool, string]

inputs:
  input: { types: T1, ranks: N }
  target_type:
    description: Its shape and its elements are not read.
    types: T2
    ranks: N

attributes:
  round_mode:
    description: How a value is rounded to `float8e8m0`.
    type: [up, down, nearest]
    default: up
  saturate:
    description: A [flag]() that turns an overflow of an 8-bit float into its largest value.
    type: int64
    default: 1

outputs:
  output: { types: T2, ranks: same as input }

steps: |
  return tensor(T2, input.shape)

examples:
  - call: CastLike(float[2,3], float16[0])
    gives: float16[2,3]
