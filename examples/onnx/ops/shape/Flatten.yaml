op: Flatten
category: Shape
since: 25
summary: Makes a matrix, with the dimensions before `axis` as its rows and the rest as its columns.

typeVariables:
  T: [basicTypes, narrowTypes]

inputs:
  input: { types: T, ranks: N }

attributes:
  axis: { type: int64, default: 1 }

outputs:
  output: { types: T, ranks: 2 }

steps: |
  require -input.rank <= axis <= input.rank else "axis is out of range"
  let axis = fromEnd(axis, input.rank)
  return checkedTensor(T, [product(take(input.shape, axis)), product(drop(input.shape, axis))])

examples:
  - call: Flatten(float[2,3,4])
    gives: float[2,12]
  - call: Flatten(float[2,3,4], axis=3)
    gives: float[24,1]
