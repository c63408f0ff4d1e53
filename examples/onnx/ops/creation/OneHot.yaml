op: OneHot
category: Creation
since: 28
summary: Spreads each index over a new dimension, in which only its own position is marked.

typeVariables:
  T1: [float, double, float16, integers]
  T2: [float, double, float16, integers]
  T3: basicTypes

inputs:
  indices: { types: T1, ranks: N }
  depth:
    description: The size of the new dimension. A fraction is dropped.
    types: T2
    ranks: 0 to 1
    constant: true
  values:
    description: The element for an unmarked position, then that for a marked one.
    types: T3
    ranks: 1

attributes:
  axis:
    description: Where the new dimension stands in the output.
    type: int64
    default: -1

outputs:
  output: { types: T3, ranks: indices.rank + 1 }

steps: |
  require depth.size == 1 else "depth is not one number"
  require values.shape == [2] else "values is not two elements"
  let axis = axisIndex(axis, indices.rank + 1)
  let classes = if depth.value[0] < 0 then ceil(depth.value[0]) else floor(depth.value[0])
  return checkedTensor(T3, concat(take(indices.shape, axis), [classes], drop(indices.shape, axis)))

examples:
  - call: OneHot(int64[2,3], int64[]=[10], float[2])
    gives: float[2,3,10]
  - call: OneHot(int64[2,3], float[1]=[4.5], bool[2], axis=0)
    gives: bool[4,2,3]
  - call: OneHot(int64[2], float[]=[-0.5], float[2])
    gives: float[2,0]
