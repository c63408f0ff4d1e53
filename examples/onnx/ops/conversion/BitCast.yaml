op: BitCast
category: Conversion
since: 26
summary: Reads the same bits as another data type of equal width.

typeVariables:
  T1: [numbers, narrowTypes, bool, complex]
  T2: [numbers, narrowTypes, bool, complex]

combinations:
  - label: 2 bits
    T1: [int2, uint2]
    T2: [int2, uint2]
  - label: 4 bits
    T1: [int4, uint4, float4e2m1]
    T2: [int4, uint4, float4e2m1]
  - label: 8 bits
    T1: [int8, uint8, bool, float8s, float8e8m0]
    T2: [int8, uint8, bool, float8s, float8e8m0]
  - label: 16 bits
    T1: [float16, bfloat16, int16, uint16]
    T2: [float16, bfloat16, int16, uint16]
  - label: 32 bits
    T1: [float, int32, uint32]
    T2: [float, int32, uint32]
  - label: 64 bits
    T1: [double, int64, uint64, complex64]
    T2: [double, int64, uint64, complex64]
  - label: 128 bits
    T1: complex128
    T2: complex128

inputs:
  input: { types: T1, ranks: N }

attributes:
  to: { type: T2 }

outputs:
  output: { types: T2, ranks: same as input }

steps: |
  return tensor(to, input.shape)

examples:
  - call: BitCast(float[2,3], to=int32)
    gives: int32[2,3]
  - call: BitCast(float[2,3], to=int64)
    gives: error
