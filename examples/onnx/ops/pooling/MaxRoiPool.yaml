op: MaxRoiPool
category: Pooling
since: 22
summary: Divides each region of interest into a grid, and keeps the largest element of each cell.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: 4 }
  rois:
    description: For each region, the index of its image and the coordinates of two corners.
    types: T
    ranks: 2

attributes:
  pooled_shape: { type: list of int64 }
  spatial_scale: { type: float, default: 1 }

outputs:
  Y: { types: T, ranks: 4 }

steps: |
  let [regions, fields] = rois.shape
  require fields == 5 else "a row of rois is not five numbers"
  require size(pooled_shape) == 2 else "pooled_shape is not a height and a width"
  let [height, width] = pooled_shape
  require height > 0 and width > 0 else "the grid is empty"
  return tensor(T, [regions, X.shape[1], height, width])

examples:
  - call: MaxRoiPool(float[1,3,32,32], float[10,5], pooled_shape=[7,6])
    gives: float[10,3,7,6]
  - call: MaxRoiPool(float[1,3,32,32], float[10,4], pooled_shape=[7,6])
    gives: error
