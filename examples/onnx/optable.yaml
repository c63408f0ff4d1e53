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

  isSingle:
    parameters: [operand]
    steps: |
      # A scalar, or a vector of one element.
      return operand.shape == [] or operand.shape == [1]

  onesFrom:
    parameters: [shape, axis]
    steps: |
      return [if i < axis then shape[i] else 1 for i in range(size(shape))]

  spacings:
    parameters: [values, count]
    steps: |
      # Strides or dilations, which are 1 where they are left out.
      require not given(values) or size(values) == count
        else "strides or dilations is not one number for each spatial dimension"
      let spacings = [if given(values) then values[i] else 1 for i in range(count)]
      require all([spacing > 0 for spacing in spacings]) else "a stride or a dilation is not positive"
      return spacings

  explicitPads:
    parameters: [pads, auto_pad, count]
    steps: |
      require not given(pads) or auto_pad == "NOTSET" else "pads is given beside auto_pad"
      require not given(pads) or size(pads) == 2 * count else "pads is not two numbers for each spatial dimension"
      let amounts = [if given(pads) then pads[i] else 0 for i in range(2 * count)]
      require all([amount >= 0 for amount in amounts]) else "one of pads is negative"
      return amounts

  poolingKernel:
    parameters: [kernel, count]
    steps: |
      require size(kernel) == count else "the kernel does not have one size for each spatial dimension"
      require all([taps > 0 for taps in kernel]) else "a size of the kernel is not positive"
      return kernel

  filterKernel:
    parameters: [weights, kernel_shape]
    steps: |
      let kernel = drop(weights.shape, 2)
      require not given(kernel_shape) or kernel_shape == kernel else "kernel_shape differs from that of the weights"
      require all([taps > 0 for taps in kernel]) else "the kernel is empty"
      return kernel

  kernelSpans:
    parameters: [kernel, dilations]
    steps: |
      return [(kernel[i] - 1) * dilations[i] + 1 for i in range(size(dilations))]

  windowCount:
    parameters: [length, span, stride, before, after, roundsUp]
    steps: |
      let room = before + length + after - span
      let last = if roundsUp then ceilDiv(room, stride) else floorDiv(room, stride)
      # After rounding up, a last window that would start past the input is dropped.
      return if roundsUp and last * stride >= before + length then last else last + 1

  windowCounts:
    parameters: [lengths, kernel, strides, dilations, pads, auto_pad, ceil_mode]
    steps: |
      # How many places a sliding window takes along each spatial dimension.
      let count = size(lengths)
      let strides = spacings(strides, count)
      let spans = kernelSpans(kernel, spacings(dilations, count))
      let pads = explicitPads(pads, auto_pad, count)
      let roundsUp = ceil_mode == 1 and auto_pad == "NOTSET"
      return [
        if auto_pad in ["SAME_UPPER", "SAME_LOWER"] then ceilDiv(lengths[i], strides[i])
        else windowCount(lengths[i], spans[i], strides[i], pads[i], pads[count + i], roundsUp)
        for i in range(count)
      ]

  pooledShape:
    parameters: [input, kernel_shape, strides, dilations, pads, auto_pad, ceil_mode]
    steps: |
      require ceil_mode in [0, 1] else "ceil_mode is neither 0 nor 1"
      let lengths = drop(input.shape, 2)
      let kernel = poolingKernel(kernel_shape, size(lengths))
      return concat(take(input.shape, 2), windowCounts(lengths, kernel, strides, dilations, pads, auto_pad, ceil_mode))

  convolvedShape:
    parameters: [input, weights, group, kernel_shape, strides, dilations, pads, auto_pad]
    steps: |
      let filters = weights.shape[0]
      require group > 0 and filters % group == 0 else "group does not divide the filters"
      require input.shape[1] == weights.shape[1] * group else "the channels of the input are not those of the filters"
      let kernel = filterKernel(weights, kernel_shape)
      let spatial = windowCounts(drop(input.shape, 2), kernel, strides, dilations, pads, auto_pad, 0)
      return concat([input.shape[0], filters], spatial)

  rounded:
    parameters: [number, type]
    steps: |
      let bound = largest(type) / 2
      let moderate = max(-bound, min(number, bound))
      return cast(moderate, type) + (number - moderate)

  scaledLength:
    parameters: [length, scale]
    steps: |
      # The float nearest to 0.7 lies just below it, so that scale takes 10 to 6.
      require 0 < scale <= largest(float) else "one of scales is not a positive float"
      return floor(length * cast(scale, float))

  proportionalLengths:
    parameters: [lengths, bounds, policy]
    steps: |
      require size(lengths) > 0 and all([length > 0 for length in lengths]) else "there is no aspect ratio to keep"
      let ratios = [bounds[k] / lengths[k] for k in range(size(lengths))]
      let ratio = if policy == "not_larger" then min(ratios) else max(ratios)
      return [floor(ratio * length + 0.5) for length in lengths]

  headsShape:
    parameters: [operand, heads]
    steps: |
      # Batches, heads, tokens and features. At rank 3, the heads lie side by side in the last dimension.
      require operand.rank == 4 or given(heads) else "an input of rank 3 needs its number of heads"
      require operand.rank == 4 or (heads > 0 and operand.shape[2] % heads == 0)
        else "the number of heads does not divide the last dimension"
      return if operand.rank == 4
        then operand.shape
        else [operand.shape[0], heads, operand.shape[1], floorDiv(operand.shape[2], heads)]

  directionCount:
    parameters: [direction]
    steps: |
      return if direction == "bidirectional" then 2 else 1

  recurrentShapes:
    parameters: [gates, X, W, R, B, sequence_lens, initial_h, direction, hidden_size, layout]
    steps: |
      # The shapes of the states of all steps, and of one state.
      require layout in [0, 1] else "layout is neither 0 nor 1"
      let length = X.shape[layout]
      let batches = X.shape[1 - layout]
      let directions = directionCount(direction)
      let units = R.shape[2]
      require not given(hidden_size) or hidden_size == units else "hidden_size is not the last dimension of R"
      require W.shape == [directions, gates * units, X.shape[2]] else "W does not fit the directions, gates and input"
      require R.shape == [directions, gates * units, units] else "R does not fit the directions and gates"
      require shapeIfGiven(B, [directions, 2 * gates * units]) else "B is not two biases for each row of W"
      require shapeIfGiven(sequence_lens, [batches]) else "sequence_lens is not one length for each batch"
      let state = if layout == 0 then [directions, batches, units] else [batches, directions, units]
      require shapeIfGiven(initial_h, state) else "initial_h does not have the shape of the state"
      let sequence = if layout == 0 then [length, directions, batches, units] else [batches, length, directions, units]
      return [sequence, state]

  lossShape:
    parameters: [scores, labels, weights, reduction]
    steps: |
      require labels.shape == concat([scores.shape[0]], drop(scores.shape, 2))
        else "the labels do not have the shape of the scores, less the classes"
      require shapeIfGiven(weights, [scores.shape[1]]) else "there is not one weight for each class"
      return if reduction == "none" then labels.shape else []

  oneSidedLength:
    parameters: [length]
    steps: |
      # The spectrum of a real signal is its own mirror image, so this many bins tell all.
      return floorDiv(length, 2) + 1

  isPerRow:
    parameters: [operand, shape]
    steps: |
      # A single matrix may also have a plain vector.
      return operand.shape == withDimension(shape, size(shape) - 1, 1)
        or (size(shape) == 2 and operand.shape == [shape[0]])

  isPerColumn:
    parameters: [operand, shape]
    steps: |
      return (size(shape) >= 2 and operand.shape == withDimension(shape, size(shape) - 2, 1))
        or (size(shape) == 2 and operand.shape == [shape[1]])

  scaleShape:
    parameters: [shape, axis, block_size]
    steps: |
      # One scale for each index along the axis, or for each block along it.
      let axis = axisIndex(axis, size(shape))
      return if block_size == 0 then [shape[axis]] else withDimension(shape, axis, ceilDiv(shape[axis], block_size))

  quantizedShape:
    parameters: [x, scale, zeroPoint, axis, block_size]
    steps: |
      require block_size >= 0 else "block_size is negative"
      require isSingle(scale) or scale.shape == scaleShape(x.shape, axis, block_size)
        else "the scale is not one number, nor one for each index or block along axis"
      # ONNX's own tests pair a scalar with a vector of one element.
      require shapeIfGiven(zeroPoint, scale.shape) or (isSingle(zeroPoint) and isSingle(scale))
        else "the zero point and the scale differ in shape"
      return x.shape

  groupBits:
    parameters: [radix, group_size]
    steps: |
      # The bits of a number that has group_size digits. Even in base 2, an int64 holds no more than 62.
      require 2 <= radix <= 256 else "radix is not from 2 to 256"
      require 1 <= group_size <= 62 else "group_size is not from 1 to 62"
      let numbers = product([if i < group_size then radix else 1 for i in range(62)])
      require numbers <= largest(int64) else "radix to the power of group_size is too large for an int64"
      return sum([if product(repeat(2, bit)) < numbers then 1 else 0 for bit in range(63)])

  packedLength:
    parameters: [codes, wordType, bits, radix, group_size]
    steps: |
      require given(radix) == given(group_size) and given(bits) != given(radix)
        else "either bits, or both radix and group_size, must be given"
      require not given(bits) or 1 <= bits <= 8 else "bits is not from 1 to 8"
      let allBits = if given(bits) then codes * bits else groupBits(radix, group_size) * ceilDiv(codes, group_size)
      return ceilDiv(allBits, if wordType == uint8 then 8 else 32)

glossary:
  broadcast: >
    To stretch shapes to a common one. They are lined up at their last dimension, and a dimension that is 1 or missing
    repeats to match the others.
  flag: An integer attribute that is off at 0 and on at 1. ONNX has no Boolean attributes.
  scalar: A tensor of rank 0, which holds one element.
