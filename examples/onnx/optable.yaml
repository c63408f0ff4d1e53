# yaml-language-server: $schema=../../schema/optable.json
format: 1
title: ONNX operators
credit: >
  The signatures and the rules for shapes are facts taken from [ONNX](https://onnx.ai/) 1.24.0, operator set 29
  (© ONNX Project Contributors), under the [Apache License 2.0](https://www.apache.org/licenses/LICENSE-2.0).
  The wording and the ranks are this project's own.

ignoredArguments: []

# A dimension is an int64, and a tensor may be empty.
limits:
  minDimension: 0
  maxDimension: 9223372036854775807
  maxElements: 9223372036854775807

dataTypes:
  [
    float,
    double,
    float16,
    bfloat16,
    int64,
    int32,
    int16,
    int8,
    int4,
    int2,
    uint64,
    uint32,
    uint16,
    uint8,
    uint4,
    uint2,
    bool,
    string,
    complex64,
    complex128,
    float8e4m3fn,
    float8e4m3fnuz,
    float8e5m2,
    float8e5m2fnuz,
    float8e8m0,
    float6e2m3,
    float6e3m2,
    float4e2m1,
  ]

numberFormats: { float: float32, double: float64 }

typeSets:
  floats: [float, double, float16, bfloat16]
  signedIntegers: [int64, int32, int16, int8]
  unsignedIntegers: [uint64, uint32, uint16, uint8]
  integers: [signedIntegers, unsignedIntegers]
  wideIntegers: [int64, int32, uint64, uint32]
  indexTypes: [int64, int32]
  numbers: [floats, integers]
  complex: [complex64, complex128]
  basicTypes: [numbers, bool, string, complex]
  float8s: [float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
  float6s: [float6e2m3, float6e3m2]
  narrowIntegers: [int4, int2, uint4, uint2]
  narrowTypes: [narrowIntegers, float8s, float8e8m0, float4e2m1]

functions:
  isAxis:
    parameters: [axis, rank]
    steps: |
      return -rank <= axis < rank

  fromEnd:
    parameters: [index, length]
    steps: |
      # A negative index counts from the end.
      return if index < 0 then index + length else index

  axisIndex:
    parameters: [axis, rank]
    steps: |
      require isAxis(axis, rank) else "axis is out of range"
      return fromEnd(axis, rank)

  axisIndices:
    parameters: [axes, rank]
    steps: |
      require all([isAxis(axis, rank) for axis in axes]) else "one of axes is out of range"
      return [fromEnd(axis, rank) for axis in axes]

  distinctAxes:
    parameters: [axes, rank]
    steps: |
      let indices = axisIndices(axes, rank)
      require distinct(indices) else "axes names a dimension twice"
      return indices

  withDimension:
    parameters: [shape, axis, dimension]
    steps: |
      return [if i == axis then dimension else shape[i] for i in range(size(shape))]

  withDimensions:
    parameters: [shape, axes, dimensions]
    steps: |
      # Dimension axes[k] becomes dimensions[k].
      return [if i in axes then dimensions[indexOf(axes, i)] else shape[i] for i in range(size(shape))]

  checkedTensor:
    parameters: [type, shape]
    steps: |
      # For a shape that the call gives, or that comes of arithmetic.
      require all([validDimension(dimension) for dimension in shape])
        else "a dimension of the output is negative, or too large for an int64"
      return tensor(type, shape)

  shapeIfGiven:
    parameters: [operand, shape]
    steps: |
      # An optional input is either left out or has this shape.
      return not given(operand) or operand.shape == shape

  broadcastAll:
    parameters: [shapes]
    steps: |
      # A 1 stretches to any size, even to 0.
      let rank = max([size(shape) for shape in shapes])
      let padded = [concat(repeat(1, rank - size(shape)), shape) for shape in shapes]
      let common = [
        if any([shape[i] == 0 for shape in padded]) then 0 else max([shape[i] for shape in padded])
        for i in range(rank)]
      require all([broadcastsTo(shape, common) for shape in shapes]) else "the shapes do not broadcast"
      return common

  clamp:
    parameters: [value, lowest, highest]
    steps: |
      return min(max(value, lowest), highest)

  sliceLength:
    parameters: [length, start, end, step]
    steps: |
      # Going backward, a slice starts at the last element at most, and may end just before the first.
      let distance = if step > 0
        then clamp(fromEnd(end, length), 0, length) - clamp(fromEnd(start, length), 0, length)
        else clamp(fromEnd(start, length), 0, length - 1) - clamp(fromEnd(end, length), -1, length - 1)
      return ceilDiv(max(distance, 0), max(step, -step))

  listedPieces:
    parameters: [length, pieces]
    steps: |
      require size(pieces) >= 1 else "split is empty"
      require all([piece >= 0 for piece in pieces]) else "split holds a negative number"
      require sum(pieces) == length else "split does not add up to the size of axis"
      return pieces

  evenPieces:
    parameters: [length, count]
    steps: |
      require count >= 1 else "num_outputs is not positive"
      let piece = ceilDiv(length, count)
      let last = length - piece * (count - 1)
      require last >= 0 else "the pieces before the last are already longer than axis"
      return [if i < count - 1 then piece else last for i in range(count)]

  reducedShape:
    parameters: [shape, axes, keepdims]
    steps: |
      require keepdims in [0, 1] else "keepdims is neither 0 nor 1"
      return if keepdims == 1
        then [if i in axes then 1 else shape[i] for i in range(size(shape))]
        else [shape[i] for i in range(size(shape)) if i not in axes]

  reduce:
    parameters: [data, axes, keepdims, noop_with_empty_axes]
    steps: |
      let named = if given(axes) then axisIndices(axes.value, data.rank) else []
      let axes = if size(named) == 0 and noop_with_empty_axes == 0 then range(data.rank) else named
      return tensor(data.type, reducedShape(data.shape, axes, keepdims))

  matrixProductShape:
    parameters: [a, b]
    steps: |
      # A vector is a row on the left and a column on the right, and adds no dimension to the product.
      let aStack = max(size(a) - 2, 0)
      let bStack = max(size(b) - 2, 0)
      require a[size(a) - 1] == b[bStack] else "the columns of the first matrix do not match the rows of the second"
      let rows = slice(a, aStack, size(a) - 1)
      let columns = drop(b, bStack + 1)
      return concat(broadcast(take(a, aStack), take(b, bStack)), rows, columns)

  elementsShape:
    parameters: [data, indices, axis]
    steps: |
      # The shape of the elements that indices names. Off the axis, an index's own position is the element's.
      let axis = axisIndex(axis, data.rank)
      require all([i == axis or indices.shape[i] <= data.shape[i] for i in range(data.rank)])
        else "indices is larger than data in a dimension other than axis"
      return indices.shape

  slicesShape:
    parameters: [data, indices, batchRank]
    steps: |
      # The shape of the slices that indices names. Its last dimension holds coordinates.
      let indexed = batchRank + indices.shape[indices.rank - 1]
      require indexed <= data.rank else "indices gives more coordinates than data has dimensions"
      return concat(take(indices.shape, indices.rank - 1), drop(data.shape, indexed))

glossary:
  broadcast: >
    To stretch shapes to a common one. They are lined up at their last dimension, and a dimension that is 1 or missing
    repeats to match the others.
  flag: An integer attribute that is off at 0 and on at 1. ONNX has no Boolean attributes.
  scalar: A tensor of rank 0, which holds one element.
