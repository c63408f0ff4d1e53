op: Range
category: Creation
since: 27
summary: Counts from `start` in steps of `delta`, and stops before `limit`.

typeVariables:
  T: [floats, indexTypes, int16]

inputs:
  start: { types: T, ranks: 0, constant: true }
  limit: { types: T, ranks: 0, constant: true }
  delta: { types: T, ranks: 0, constant: true }

attributes:
  stash_type:
    description: The data type in which 16-bit floats are counted.
    type: dataType
    default: float

outputs:
  output: { types: T, ranks: 1 }

steps: |
  require delta.value[0] != 0 else "delta is 0"
  let count = ceil((limit.value[0] - start.value[0]) / delta.value[0])
  return checkedTensor(T, [max(count, 0)])

examples:
  - call: Range(int32[]=[10], int32[]=[3], int32[]=[-2])
    gives: int32[4]
  - call: Range(float[]=[1], float[]=[0], float[]=[0.5])
    gives: float[0]
