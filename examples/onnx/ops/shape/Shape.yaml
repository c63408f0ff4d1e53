op: Shape
category: Shape
since: 25
summary: Lists the dimensions of `data`, from `start` up to `end`.

typeVariables:
  T: [basicTypes, narrowTypes]
  T1: int64

inputs:
  data: { types: T, ranks: N }

attributes:
  end:
    description: >
      The first dimension to leave out. Like `start`, it counts from the end if negative, and may be out of range.
    type: int64
    optional: true
  start: { type: int64, default: 0 }

outputs:
  shape: { types: T1, ranks: 1 }

steps: |
  let length = sliceLength(data.rank, start, if given(end) then end else data.rank, 1)
  return tensor(int64, [length])

examples:
  - call: Shape(float[2,3,4])
    gives: int64[3]
  - call: Shape(float[2,3,4], start=-2, end=10)
    gives: int64[2]
