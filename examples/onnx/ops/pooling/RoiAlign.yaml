op: RoiAlign
category: Pooling
since: 22
summary: Samples each region of interest on a grid of fixed size, interpolating between pixels.

typeVariables:
  T1: floats
  T2: int64

inputs:
  X: { types: T1, ranks: 4 }
  rois:
    description: For each region, the coordinates of two corners.
    types: T1
    ranks: 2
  batch_indices:
    description: For each region, the index of its image.
    types: T2
    ranks: 1

attributes:
  coordinate_transformation_mode: { type: [half_pixel, output_half_pixel], default: half_pixel }
  mode: { type: [avg, max], default: avg }
  output_height: { type: int64, default: 1 }
  output_width: { type: int64, default: 1 }
  sampling_ratio:
    description: How many samples a cell takes in each direction. With 0, that follows from its size.
    type: int64
    default: 0
  spatial_scale: { type: float, default: 1 }

outputs:
  Y: { types: T1, ranks: 4 }

steps: |
  let [regions, fields] = rois.shape
  require fields == 4 else "a row of rois is not four numbers"
  require batch_indices.shape == [regions] else "batch_indices is not one index for each region"
  require sampling_ratio >= 0 else "sampling_ratio is negative"
  return checkedTensor(T1, [regions, X.shape[1], output_height, output_width])

examples:
  - call: RoiAlign(float[2,3,32,32], float[10,4], int64[10], output_height=7, output_width=6)
    gives: float[10,3,7,6]
  - call: RoiAlign(float[2,3,32,32], float[10,4], int64[2])
    gives: error
