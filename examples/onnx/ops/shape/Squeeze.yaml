op: Squeeze
category: Shape
since: 25
summary: Removes dimensions of size 1.

typeVariables:
  T: [basicTypes, narrowTypes]

inputs:
  data: { types: T, ranks: N }
  axes:
    description: The dimensions to remove. Without it, all of size 1.
    types: int64
    ranks: 1
    optional: true
    constant: true

outputs:
  squeezed: { types: T, ranks: 0 to data.rank }

steps: |
  let removed = if given(axes)
    then axisIndices(axes.value, data.rank)
    else [i for i in range(data.rank) if data.shape[i] == 1]
  require all([data.shape[axis] == 1 for axis in removed]) else "axes names a dimension whose size is not 1"
  return tensor(T, [data.shape[i] for i in range(data.rank) if i not in removed])

examples:
  - call: Squeeze(float[1,3,1])
    gives: float[3]
  - call: Squeeze(float[1,3,1], axes=int64[1]=[-1])
    gives: float[1,3]
  - call: Squeeze(float[1,3,1], axes=int64[1]=[1])
    gives: error
