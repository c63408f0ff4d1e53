op: Slice
category: Shape
since: 13
summary: Takes evenly spaced elements from a range of each of `axes`.

typeVariables:
  T: basicTypes
  Tind: indexTypes

inputs:
  data: { types: T, ranks: N }
  starts:
    description: The first index on each axis. It counts from the end if negative, and may be out of range.
    types: Tind
    ranks: 1
    constant: true
  ends:
    description: The index at which to stop, which is left out. It is read like `starts`.
    types: Tind
    ranks: 1
    constant: true
  axes:
    description: Without it, the leading dimensions.
    types: Tind
    ranks: 1
    optional: true
    constant: true
  steps:
    description: The distance between the elements taken. A negative one goes backward. Without it, 1.
    types: Tind
    ranks: 1
    optional: true
    constant: true

outputs:
  output: { types: T, ranks: same as data }

steps: |
  let count = starts.size
  require ends.shape == [count] and shapeIfGiven(axes, [count]) and shapeIfGiven(steps, [count])
    else "starts, ends, axes and steps differ in length"
  let axes = distinctAxes(if given(axes) then axes.value else range(count), data.rank)
  let steps = if given(steps) then steps.value else repeat(1, count)
  require 0 not in steps else "steps holds a 0"
  let lengths = [sliceLength(data.shape[axes[k]], starts.value[k], ends.value[k], steps[k]) for k in range(count)]
  return tensor(T, withDimensions(data.shape, axes, lengths))

examples:
  - call: Slice(float[4,10], int64[2]=[1,2], int64[2]=[3,1000])
    gives: float[2,8]
  - call: Slice(float[4,10], int64[1]=[-1], int64[1]=[0], axes=int64[1]=[1], steps=int64[1]=[-2])
    gives: float[4,5]
