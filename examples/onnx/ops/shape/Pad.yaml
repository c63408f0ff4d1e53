op: Pad
category: Shape
since: 25
summary: Adds elements at both ends of each of `axes`, or trims them off.

typeVariables:
  T: [basicTypes, narrowTypes]
  Tind: indexTypes

inputs:
  data: { types: T, ranks: N }
  pads:
    description: How many elements go before each axis, then how many go after each. A negative number trims.
    types: int64
    ranks: 1
    constant: true
  constant_value:
    description: What the `constant` mode pads with. Without it, zero, false or an empty string.
    types: T
    ranks: 0
    optional: true
  axes:
    description: Without it, all dimensions.
    types: Tind
    ranks: 1
    optional: true
    constant: true

attributes:
  mode: { type: [constant, reflect, edge, wrap], default: constant }

outputs:
  output: { types: T, ranks: same as data }

steps: |
  let axes = if given(axes) then distinctAxes(axes.value, data.rank) else range(data.rank)
  let count = size(axes)
  require pads.size == 2 * count else "pads is not two numbers for each axis"
  let lengths = [pads.value[k] + data.shape[axes[k]] + pads.value[count + k] for k in range(count)]
  return checkedTensor(T, withDimensions(data.shape, axes, lengths))

examples:
  - call: Pad(float[2,3], int64[4]=[1,0,1,2])
    gives: float[4,5]
  - call: Pad(float[2,3], int64[2]=[-1,0], axes=int64[1]=[-1])
    gives: float[2,2]
  - call: Pad(float[2], int64[2]=[-2,-1])
    gives: error
