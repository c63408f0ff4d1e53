op: AffineGrid
category: Image
since: 20
summary: Makes the points for `GridSample` by passing an even grid through affine maps.

typeVariables:
  T1: floats
  T2: int64

inputs:
  theta:
    description: For each batch, a matrix of 2 by 3 in the plane, or of 3 by 4 in space.
    types: T1
    ranks: 3
  size:
    description: The shape of the sampled image, with its batches and channels.
    types: T2
    ranks: 1
    constant: true

attributes:
  align_corners: { type: int64, default: 0 }

outputs:
  grid: { types: T1, ranks: 4 to 5 }

steps: |
  require size.size in [4, 5] else "size is not the shape of an image in two or three dimensions"
  let count = size.size - 2
  let batches = size.value[0]
  require theta.shape == [batches, count, count + 1] else "theta is not one affine matrix for each batch"
  return checkedTensor(T1, concat([batches], drop(size.value, 2), [count]))

examples:
  - call: AffineGrid(float[2,2,3], int64[4]=[2,3,5,6])
    gives: float[2,5,6,2]
  - call: AffineGrid(float[2,3,4], int64[4]=[2,3,5,6])
    gives: error
