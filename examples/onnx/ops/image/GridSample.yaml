op: GridSample
category: Image
since: 22
summary: Reads `X` at the points that `grid` lists, interpolating between its elements.

typeVariables:
  T1: basicTypes
  T2: floats

inputs:
  X: { types: T1, ranks: 3 to N }
  grid:
    description: Batches, the spatial dimensions of the output, and the coordinates of one point, from -1 to 1.
    types: T2
    ranks: same as X

attributes:
  align_corners: { type: int64, default: 0 }
  mode: { type: [linear, nearest, cubic], default: linear }
  padding_mode: { type: [zeros, border, reflection], default: zeros }

outputs:
  Y: { types: T1, ranks: same as X }

steps: |
  let last = grid.rank - 1
  require grid.shape[0] == X.shape[0] else "grid and X differ in their batches"
  require grid.shape[last] == X.rank - 2 else "a point of grid is not one coordinate for each spatial dimension"
  return tensor(T1, concat(take(X.shape, 2), slice(grid.shape, 1, last)))

examples:
  - call: GridSample(float[2,3,8,8], float[2,5,6,2])
    gives: float[2,3,5,6]
  - call: GridSample(float[2,3,8,8], float[2,5,6,3])
    gives: error
