op: CenterCropPad
category: Shape
since: 18
summary: Brings each of `axes` to a given size, keeping the middle in place.

typeVariables:
  T: basicTypes
  Tind: indexTypes

inputs:
  input_data: { types: T, ranks: N }
  shape: { types: Tind, ranks: 1, constant: true }

attributes:
  axes:
    description: Without it, all dimensions.
    type: list of int64
    optional: true

outputs:
  output_data: { types: T, ranks: same as input_data }

steps: |
  let axes = distinctAxes(if given(axes) then axes else range(input_data.rank), input_data.rank)
  require shape.size == size(axes) else "shape is not one number for each axis"
  return checkedTensor(T, withDimensions(input_data.shape, axes, shape.value))

examples:
  - call: CenterCropPad(float[20,8,3], int64[2]=[10,10], axes=[0, 1])
    gives: float[10,10,3]
  - call: CenterCropPad(float[20,8,3], int64[2]=[10,10])
    gives: error
