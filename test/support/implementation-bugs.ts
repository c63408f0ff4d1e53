// Model-written conditions under which an implementation might go wrong. Each has an operator, a description, and a
// test of an accepted call's arguments and outputs.
const BACKS = [0, 1, 2, 3, 4, 5];
const shape = (tensor) => tensor.shape;
const rank = (tensor) => tensor.shape.length;
const elements = (tensor) => tensor?.value;
const someAbove = (list, least = 1) => list?.some((item) => item > least);
const fromEnd = (tensor, back) => tensor.shape.at(-1 - back) ?? 1;
const kernel = ({ filter, filterLayout = 'oihw' }) => [...'hw'].map((axis) => filter.shape[filterLayout.indexOf(axis)]);
const channels = ({ input }, layout) => input.shape[layout.indexOf('c')];
const spatial = ({ input }, layout) => (layout === 'nhwc' ? input.shape.slice(1, 3) : input.shape.slice(2));

export const WEBNN_BUGS = [
  ['conv2d', 'depthwise in nhwc', (a) => a.inputLayout === 'nhwc' && a.groups > 1 && a.groups === channels(a, 'nhwc')],
  [
    'conv2d',
    'stride and effective dilation together',
    (a) => [0, 1].some((i) => a.strides?.[i] > 1 && a.dilations?.[i] > 1 && kernel(a)[i] > 1),
  ],
  [
    'conv2d',
    'asymmetric padding with float16 and a bias',
    (a) => a.padding && a.padding[0] !== a.padding[1] && a.bias && a.input.dataType === 'float16',
  ],
  [
    'conv2d',
    'kernel larger than the unpadded input',
    (a) => [0, 1].some((i) => kernel(a)[i] > spatial(a, a.inputLayout)[i]),
  ],
  [
    'convTranspose2d',
    'outputPadding with unequal strides',
    (a) => a.outputPadding?.some((n) => n > 0) && a.strides && a.strides[0] !== a.strides[1] && !a.outputSizes,
  ],
  ['convTranspose2d', 'groups with hwoi', (a) => a.groups > 1 && a.filterLayout === 'hwoi'],
  [
    'maxPool2d',
    'ceil rounding that matters',
    (a) =>
      a.outputShapeRounding === 'ceil' &&
      !a.outputSizes &&
      a.windowDimensions &&
      [0, 1].some(
        (i) =>
          (spatial(a, a.layout)[i] +
            (a.padding ? a.padding[2 * i] + a.padding[2 * i + 1] : 0) -
            ((a.windowDimensions[i] - 1) * (a.dilations?.[i] ?? 1) + 1)) %
            (a.strides?.[i] ?? 1) !==
          0,
      ),
  ],
  [
    'averagePool2d',
    'global pooling in nhwc',
    (a) => !a.windowDimensions && a.layout === 'nhwc' && spatial(a, 'nhwc').every((n) => n > 1),
  ],
  [
    'averagePool2d',
    'padding at least the window',
    (a) => a.windowDimensions && a.padding?.some((p, i) => p >= a.windowDimensions[i >> 1] && p > 1),
  ],
  [
    'matmul',
    'both batches broadcast',
    (a) =>
      [2, 3, 4, 5].some((k) => fromEnd(a.a, k) === 1 && fromEnd(a.b, k) > 1) &&
      [2, 3, 4, 5].some((k) => fromEnd(a.b, k) === 1 && fromEnd(a.a, k) > 1),
  ],
  ['matmul', 'matrix times a batch', (a) => rank(a.a) === 2 && rank(a.b) > 2 && fromEnd(a.b, 2) > 1],
  [
    'gemm',
    'column c with aTranspose',
    (a, o) => a.aTranspose && a.c && rank(a.c) === 2 && shape(a.c)[1] === 1 && shape(a.c)[0] > 1 && shape(o[0])[1] > 1,
  ],
  ['gemm', 'scalar c', (a) => a.c && rank(a.c) === 0],
  [
    'add',
    'each side stretches the other',
    (a) =>
      BACKS.some((k) => k < rank(a.a) && fromEnd(a.a, k) === 1 && fromEnd(a.b, k) > 1) &&
      BACKS.some((k) => k < rank(a.b) && fromEnd(a.b, k) === 1 && fromEnd(a.a, k) > 1),
  ],
  ['pow', 'scalar base of an integer type', (a) => rank(a.a) === 0 && rank(a.b) > 0 && /int/.test(a.a.dataType)],
  [
    'where',
    'falseValue has the highest rank',
    (a) => rank(a.falseValue) > Math.max(rank(a.condition), rank(a.trueValue)),
  ],
  [
    'reduceSum',
    'unsorted axes without keepDimensions',
    (a) => !a.keepDimensions && a.axes?.some((n, i) => n > a.axes[i + 1]),
  ],
  ['reduceMax', 'empty axes with keepDimensions', (a) => a.axes?.length === 0 && a.keepDimensions && rank(a.input) > 0],
  [
    'argMax',
    'int64 output, last axis, kept',
    (a) => a.outputDataType === 'int64' && a.keepDimensions && rank(a.input) > 1 && a.axis === rank(a.input) - 1,
  ],
  [
    'slice',
    'start with a stride that leaves a remainder',
    (a) => a.strides?.some((s, i) => s > 1 && a.starts[i] > 0 && a.sizes[i] % s !== 0 && a.sizes[i] > s),
  ],
  ['split', 'uneven list on an inner axis', (a) => Array.isArray(a.splits) && new Set(a.splits).size > 1 && a.axis > 0],
  [
    'concat',
    'three inputs of differing sizes on the last axis',
    (a) =>
      a.inputs.length > 2 &&
      a.axis > 0 &&
      a.axis === rank(a.inputs[0]) - 1 &&
      new Set(a.inputs.map((t) => shape(t)[a.axis])).size > 1,
  ],
  ['gather', 'scalar index on an inner axis', (a) => rank(a.indices) === 0 && a.axis > 0],
  [
    'gatherND',
    'indices name every axis',
    (a) => rank(a.input) > 1 && fromEnd(a.indices, 0) === rank(a.input) && rank(a.indices) > 1,
  ],
  [
    'transpose',
    'a permutation that is not its own inverse',
    (a) => a.permutation?.some((p, i) => a.permutation[p] !== i) && new Set(shape(a.input)).size === rank(a.input),
  ],
  [
    'pad',
    'edge padding above the size',
    (a) => a.mode === 'edge' && a.beginningPadding.some((p, i) => p > shape(a.input)[i]),
  ],
  [
    'resample2d',
    'fractional scale on other axes',
    (a) =>
      !a.sizes &&
      a.axes &&
      String(a.axes) !== '2,3' &&
      a.scales?.some((s, i) => !Number.isInteger(s * shape(a.input)[a.axes[i]])),
  ],
  [
    'lstm',
    'both directions with returnSequence and several steps',
    (a) => a.direction === 'both' && a.returnSequence && a.steps > 1,
  ],
  [
    'layerNormalization',
    'unsorted axes with a scale',
    (a) => a.scale && a.axes?.some((n, i) => n > a.axes[i + 1]) && new Set(shape(a.scale)).size > 1,
  ],
  [
    'expand',
    'rank grows and a 1 stretches',
    (a, o) =>
      rank(o[0]) > rank(a.input) &&
      BACKS.some((k) => k < rank(a.input) && fromEnd(a.input, k) === 1 && fromEnd(o[0], k) > 1),
  ],
];

export const ONNX_BUGS = [
  [
    'Slice',
    'negative step from a clamped start',
    (a, o) => elements(a.steps)?.some((s) => s < 0) && !shape(o[0]).includes(0),
  ],
  [
    'Slice',
    'negative axis and end',
    (a) => elements(a.axes)?.some((n) => n < 0) && elements(a.ends).some((n) => n < 0),
  ],
  [
    'Reshape',
    '0 together with -1',
    (a) => !a.allowzero && elements(a.shape).includes(0) && elements(a.shape).includes(-1),
  ],
  ['Reshape', 'allowzero with a 0', (a) => a.allowzero === 1 && elements(a.shape).includes(0)],
  ['Squeeze', 'no axes, with several 1s', (a) => !a.axes && shape(a.data).filter((n) => n === 1).length > 1],
  [
    'Unsqueeze',
    'unsorted axes, one negative',
    (a) => elements(a.axes).some((n, i, l) => n > l[i + 1]) && elements(a.axes).some((n) => n < 0),
  ],
  [
    'ReduceSum',
    'noop with empty axes',
    (a) => a.noop_with_empty_axes === 1 && elements(a.axes)?.length === 0 && someAbove(shape(a.data)),
  ],
  [
    'ReduceMax',
    'negative axis without keepdims',
    (a) => a.keepdims === 0 && elements(a.axes)?.some((n) => n < 0) && rank(a.data) > 1,
  ],
  [
    'AveragePool',
    'ceil_mode with pads and strides',
    (a) => a.ceil_mode === 1 && someAbove(a.pads, 0) && someAbove(a.strides),
  ],
  [
    'Conv',
    'SAME with effective dilation and stride',
    (a) =>
      a.auto_pad?.startsWith('SAME') &&
      someAbove(a.strides) &&
      a.dilations?.some((d, i) => d > 1 && shape(a.W)[i + 2] > 1),
  ],
  ['Conv', 'groups in one dimension', (a) => a.group > 1 && rank(a.X) === 3],
  ['ConvTranspose', 'groups with output_shape', (a) => a.group > 1 && a.output_shape],
  ['Pad', 'negative pads with axes', (a) => a.axes && elements(a.pads).some((n) => n < 0)],
  ['Split', 'uneven num_outputs', (a, o) => a.num_outputs > 1 && String(shape(o[0])) !== String(shape(o.at(-1)))],
  ['MatMul', 'vector times a batch', (a) => rank(a.A) === 1 && rank(a.B) > 2],
  ['Gather', 'negative axis with a matrix of indices', (a) => a.axis < 0 && rank(a.indices) > 1 && rank(a.data) > 1],
  ['Flatten', 'axis equal to the rank', (a) => rank(a.input) > 0 && a.axis === rank(a.input)],
  [
    'Concat',
    'an empty input on a negative axis',
    (a) => a.axis < 0 && a.inputs.length > 1 && a.inputs.some((t) => shape(t).at(a.axis) === 0),
  ],
  ['Resize', 'sizes with axes and a policy', (a) => a.sizes && a.axes && a.keep_aspect_ratio_policy === 'not_larger'],
  ['Shape', 'start past end', (a) => a.start > 0 && a.end > 0 && a.start > a.end && rank(a.data) >= a.start],
  ['Range', 'negative delta, not empty', (a, o) => elements(a.delta)[0] < 0 && shape(o[0])[0] > 0],
  [
    'GatherND',
    'batch_dims with slices left',
    (a) => a.batch_dims > 0 && shape(a.indices).at(-1) < rank(a.data) - a.batch_dims,
  ],
  ['Tile', 'a repeat of 0', (a) => elements(a.repeats).includes(0) && !shape(a.input).includes(0)],
  [
    'LSTM',
    'batch-first and bidirectional',
    (a) => a.layout === 1 && a.direction === 'bidirectional' && shape(a.X)[0] !== shape(a.X)[1],
  ],
  [
    'Sum',
    'only the third input widens',
    (a) => a.data_0.length > 2 && rank(a.data_0[2]) > Math.max(rank(a.data_0[0]), rank(a.data_0[1])),
  ],
];
