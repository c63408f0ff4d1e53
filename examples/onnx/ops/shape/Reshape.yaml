op: Reshape
category: Shape
since: 25
summary: Lays out the same elements, in the same order, under another shape.

typeVariables:
  T: [basicTypes, narrowTypes]

inputs:
  data: { types: T, ranks: N }
  shape:
    description: >
      The new dimensions. One may be −1, for whatever is left. A 0 copies the dimension of `data` at that position.
    types: int64
    ranks: 1
    constant: true

attributes:
  allowzero:
    description: A [flag]() that makes a 0 in `shape` mean an empty dimension.
    type: int64
    default: 0

outputs:
  reshaped: { types: T, ranks: shape.size }

steps: |
  let wanted = shape.value
  require all([dimension >= -1 for dimension in wanted]) else "shape holds a number below -1"
  require size([dimension for dimension in wanted if dimension == -1]) <= 1 else "shape holds -1 more than once"
  require allowzero != 0 or 0 not in drop(wanted, data.rank) else "a 0 in shape copies a dimension that data lacks"
  let copied = [if wanted[i] == 0 and allowzero == 0 then data.shape[i] else wanted[i] for i in range(size(wanted))]
  let known = product([if dimension == -1 then 1 else dimension for dimension in copied])
  require if -1 in wanted then known > 0 and data.size % known == 0 else known == data.size
    else "shape does not fit the number of elements in data"
  return tensor(T, [if dimension == -1 then floorDiv(data.size, known) else dimension for dimension in copied])

examples:
  - call: Reshape(float[2,3,4], int64[2]=[0,-1])
    gives: float[2,12]
  - call: Reshape(float[3,0], int64[2]=[0,7], allowzero=1)
    gives: float[0,7]
  - call: Reshape(float[2,3,4], int64[2]=[5,-1])
    gives: error
