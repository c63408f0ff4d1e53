// Operators in the manner of an exchange format: signed axes, sizes of 0 and -1, and clamped slices, at any rank.
const VALID = 'require all([validDimension(d) for d in shape])';
const RETURN = 'return tensor(x.type, shape)';

const AXIS = ['require -x.rank <= axis < x.rank', 'let at = if axis < 0 then axis + x.rank else axis'];
const axesBelow = (rank) => [
  `require all([-(${rank}) <= a < ${rank} for a in axes])`,
  `let at = [if a < 0 then a + ${rank} else a for a in axes]`,
  'require distinct(at)',
];
const RESHAPE = [
  'require all([d >= -1 for d in to])',
  'require size([d for d in to if d == -1]) <= 1',
  'require allowZero or all([to[i] != 0 or i < x.rank for i in range(size(to))])',
  'let copied = [if to[i] == 0 and not allowZero then x.shape[i] else to[i] for i in range(size(to))]',
  'let known = product([d for d in copied if d != -1])',
];

export const CONFIG = `limits: {minDimension: 0}
functions:
  clamp:
    parameters: [value, lowest, highest]
    steps: |
      return max(lowest, min(highest, value))
  normal:
    parameters: [axis, rank]
    steps: |
      require -rank <= axis < rank
      return if axis < 0 then axis + rank else axis
  sliced:
    parameters: [d, start, end, step]
    steps: |
      require step != 0
      let from = if start < 0 then start + d else start
      let until = if end < 0 then end + d else end
      let forward = ceilDiv(clamp(until, 0, d) - clamp(from, 0, d), step)
      let backward = ceilDiv(clamp(until, -1, d - 1) - clamp(from, 0, d - 1), step)
      return if d == 0 then 0 else max(0, if step > 0 then forward else backward)
`;

export const OPERATORS = {
  squeeze: {
    attributes: { axes: 'list of int' },
    output: 'x.rank - size(axes)',
    steps: [
      ...axesBelow('x.rank'),
      'require all([x.shape[a] == 1 for a in at])',
      'return tensor(x.type, [x.shape[i] for i in range(x.rank) if i not in at])',
    ],
    slip: ['distinct(at)', 'distinct(axes)', 'output-rank'],
  },
  squeezeByRemainder: {
    attributes: { axes: 'list of int?' },
    output: 'if given(axes) then x.rank - size(axes) else size([d for d in x.shape if d != 1])',
    steps: [
      'require not given(axes) or all([-x.rank <= a < x.rank for a in axes])',
      'let at = if given(axes) then [a % x.rank for a in axes] else [i for i in range(x.rank) if x.shape[i] == 1]',
      'require distinct(at)',
      'return tensor(x.type, [x.shape[i] for i in range(x.rank) if i not in at])',
    ],
    slip: ['distinct(at)', 'true', 'output-rank'],
  },
  unsqueeze: {
    attributes: { axes: 'list of int' },
    output: 'x.rank + size(axes)',
    steps: [
      'let n = x.rank + size(axes)',
      ...axesBelow('n'),
      'return tensor(x.type, [if i in at then 1 else x.shape[i - size([a for a in at if a < i])] for i in range(n)])',
    ],
    slip: ['distinct(at)', 'distinct(axes)', 'step-fault'],
  },
  unsqueezeByCount: {
    attributes: { axes: 'list of int' },
    output: 'x.rank + size(axes)',
    steps: [
      'let n = x.rank + size(axes)',
      'let at = [normal(a, n) for a in axes]',
      'require distinct(at)',
      'let shape = [if i in at then 1 else x.shape[size([j for j in range(i) if j not in at])] for i in range(n)]',
      RETURN,
    ],
    slip: ['range(i)', 'range(i + 1)', 'step-fault'],
  },
  unsqueezeUnsigned: {
    attributes: { axes: 'list of uint' },
    output: 'x.rank + size(axes)',
    steps: [
      'let n = x.rank + size(axes)',
      'require distinct(axes) and all([a < n for a in axes])',
      'let before = [sum([if a < i then 1 else 0 for a in axes]) for i in range(n)]',
      'return tensor(x.type, [if i in axes then 1 else x.shape[i - before[i]] for i in range(n)])',
    ],
    slip: ['a < n', 'a <= n', 'step-fault'],
  },
  reduce: {
    attributes: { axes: 'list of int = []', keep: 'bool = true', noop: 'bool = false' },
    output: 'if keep or (noop and size(axes) == 0) then x.rank else if size(axes) == 0 then 0 else x.rank - size(axes)',
    steps: [
      'let at = [normal(a, x.rank) for a in axes]',
      'require distinct(at)',
      'let gone = if size(at) == 0 and not noop then range(x.rank) else at',
      'let shape = [if i in gone then 1 else x.shape[i] for i in range(x.rank) if keep or i not in gone]',
      RETURN,
    ],
    slip: [' and not noop', '', 'output-rank'],
  },
  reduceWithRepeats: {
    attributes: { axes: 'list of int', keep: 'bool = true' },
    output: 'if keep then x.rank else x.rank - size(axes)',
    steps: [
      'require all([-x.rank <= a < x.rank for a in axes])',
      'let at = [(a + x.rank) % x.rank for a in axes]',
      'require keep or distinct(at)',
      'let kept = [if i in at then 1 else x.shape[i] for i in range(x.rank)]',
      'return tensor(x.type, if keep then kept else [x.shape[i] for i in range(x.rank) if i not in at])',
    ],
    slip: ['keep or', 'not keep or', 'output-rank'],
  },
  unsqueezeFromKept: {
    attributes: { axes: 'list of int' },
    output: 'x.rank + size(axes)',
    steps: [
      'let n = x.rank + size(axes)',
      ...axesBelow('n'),
      'let old = [i for i in range(n) if i not in at]',
      'return tensor(x.type, [if i in at then 1 else x.shape[size([j for j in old if j < i])] for i in range(n)])',
    ],
    slip: ['j < i', 'j <= i', 'step-fault'],
  },
  unsqueezeByAny: {
    attributes: { axes: 'list of int' },
    output: 'x.rank + size(axes)',
    steps: [
      'let n = x.rank + size(axes)',
      ...axesBelow('n'),
      'let isNew = [any([a == i for a in at]) for i in range(n)]',
      'let counts = [if isNew[i] then 0 else 1 for i in range(n)]',
      'return tensor(x.type, [if isNew[i] then 1 else x.shape[sum(take(counts, i))] for i in range(n)])',
    ],
    slip: ['take(counts, i)', 'take(counts, i + 1)', 'step-fault'],
  },
  reshape: {
    attributes: { to: 'list of int', allowZero: 'bool = false' },
    output: 'size(to)',
    steps: [
      ...RESHAPE,
      'require -1 not in to or (known > 0 and x.size % known == 0)',
      'require -1 in to or known == x.size',
      'return tensor(x.type, [if d == -1 then x.size / known else d for d in copied])',
    ],
    slip: ['known > 0 and ', '', 'step-fault'],
  },
  reshapeByCheck: {
    attributes: { to: 'list of int', allowZero: 'bool = false' },
    output: 'size(to)',
    steps: [
      ...RESHAPE,
      'require known != 0 or -1 not in copied',
      'let shape = [if d == -1 then floorDiv(x.size, known) else d for d in copied]',
      'require product(shape) == x.size',
      RETURN,
    ],
    slip: ['d >= -1', 'd >= -2', 'step-fault'],
  },
  slice: {
    inputs: { x: '1 to N' },
    attributes: { starts: 'list of int', ends: 'list of int', axes: 'list of int', steps: 'list of int' },
    output: 'same as x',
    steps: [
      'require size(starts) == size(ends) == size(axes) == size(steps)',
      ...axesBelow('x.rank'),
      'let cut = [sliced(x.shape[at[j]], starts[j], ends[j], steps[j]) for j in range(size(at))]',
      'let shape = [if i in at then [cut[j] for j in range(size(at)) if at[j] == i][0] else x.shape[i] for i in range(x.rank)]',
      RETURN,
    ],
    slip: ['== size(steps)', '>= size(steps)', 'step-fault'],
  },
  sliceBySum: {
    inputs: { x: '1 to N' },
    attributes: { starts: 'list of int', ends: 'list of int', axes: 'list of int?', steps: 'list of int?' },
    output: 'same as x',
    steps: [
      'let at = if given(axes) then [normal(a, x.rank) for a in axes] else range(size(starts))',
      'let by = if given(steps) then steps else [1 for _s in starts]',
      'require size(starts) == size(ends) == size(at) == size(by) <= x.rank and distinct(at)',
      'let place = [sum([j for j in range(size(at)) if at[j] == i]) for i in range(x.rank)]',
      'let shape = [if i in at then sliced(x.shape[i], starts[place[i]], ends[place[i]], by[place[i]]) else x.shape[i] for i in range(x.rank)]',
      RETURN,
    ],
    slip: [' and distinct(at)', '', 'step-fault'],
  },
  sliceOfAllAxes: {
    attributes: { starts: 'list of int', ends: 'list of int', steps: 'list of int' },
    output: 'same as x',
    steps: [
      'require size(starts) == size(ends) == size(steps) == x.rank',
      'return tensor(x.type, [sliced(x.shape[i], starts[i], ends[i], steps[i]) for i in range(x.rank)])',
    ],
    slip: ['steps[i])', 'steps[i]) + 1', 'step-fault'],
  },
  gather: {
    inputs: { x: '1 to N', indices: ['[int32]', 'N'] },
    attributes: { axis: 'int = 0', batch: 'int = 0' },
    output: 'x.rank + indices.rank - 1 - (if batch < 0 then batch + indices.rank else batch)',
    steps: [
      ...AXIS,
      'let b = if batch < 0 then batch + indices.rank else batch',
      'require 0 <= b <= min(at, indices.rank) and take(x.shape, b) == take(indices.shape, b)',
      'return tensor(x.type, concat(take(x.shape, at), drop(indices.shape, b), drop(x.shape, at + 1)))',
    ],
    slip: ['at + 1', 'at + 2', 'output-rank'],
  },
  gatherByOffsets: {
    inputs: { x: 'N', indices: ['[int32]', '1 to N'] },
    attributes: { offsets: 'list of uint', collapsed: 'list of uint', sizes: 'list of uint' },
    output: 'indices.rank - 1 + size(offsets)',
    steps: [
      'let n = indices.rank - 1 + size(offsets)',
      'require size(sizes) == x.rank and x.rank == size(offsets) + size(collapsed)',
      'require distinct(offsets) and all([a < n for a in offsets])',
      'require distinct(collapsed) and all([a < x.rank for a in collapsed])',
      'require all([sizes[i] <= x.shape[i] for i in range(x.rank)])',
      'let kept = [sizes[i] for i in range(x.rank) if i not in collapsed]',
      'let before = [size([a for a in offsets if a < i]) for i in range(n)]',
      'let shape = [if i in offsets then kept[before[i]] else indices.shape[i - before[i]] for i in range(n)]',
      RETURN,
    ],
    slip: ['a < n', 'a <= n + 1', 'step-fault'],
  },
  gatherND: {
    inputs: { x: '1 to N', indices: ['[int32]', '1 to N'] },
    attributes: { batch: 'int = 0' },
    output: 'x.rank + indices.rank - indices.shape[indices.rank - 1] - 1 - batch',
    steps: [
      'let depth = indices.shape[indices.rank - 1]',
      'require 0 <= batch < min(x.rank, indices.rank) and 1 <= depth <= x.rank - batch',
      'require take(x.shape, batch) == take(indices.shape, batch)',
      'return tensor(x.type, concat(take(indices.shape, indices.rank - 1), drop(x.shape, batch + depth)))',
    ],
    slip: ['x.rank - batch', 'x.rank', 'output-rank'],
  },
  pad: {
    attributes: { pads: 'list of int', axes: 'list of int' },
    output: 'same as x',
    steps: [
      ...axesBelow('x.rank'),
      'let n = size(at)',
      'require size(pads) == 2 * n',
      'let shape = [x.shape[i] + sum([pads[j] + pads[j + n] for j in range(n) if at[j] == i]) for i in range(x.rank)]',
      VALID,
      RETURN,
    ],
    slip: ['== 2 * n', '>= n', 'step-fault'],
  },
  resize: {
    attributes: { sizes: 'list of uint', axes: 'list of int' },
    output: 'same as x',
    steps: [
      ...axesBelow('x.rank'),
      'require size(sizes) == size(at) and all([validDimension(d) for d in sizes])',
      'let shape = [if i in at then sum([sizes[j] for j in range(size(at)) if at[j] == i]) else x.shape[i] for i in range(x.rank)]',
      RETURN,
    ],
    slip: ['distinct(at)', 'distinct(axes)', 'step-fault'],
  },
  transpose: {
    attributes: { axes: 'list of int' },
    output: 'same as x',
    steps: [
      'require size(axes) == x.rank',
      ...axesBelow('x.rank'),
      'return tensor(x.type, [x.shape[[j for j in range(x.rank) if at[j] == i][0]] for i in range(x.rank)])',
    ],
    slip: ['distinct(at)', 'distinct(axes)', 'step-fault'],
  },
  flatten: {
    attributes: { axis: 'int = 1' },
    output: '2',
    steps: [
      'require -x.rank <= axis <= x.rank and x.size > 0',
      'let at = if axis < 0 then axis + x.rank else axis',
      'return tensor(x.type, [product(take(x.shape, at)), product(drop(x.shape, at))])',
    ],
    slip: [' and x.size > 0', '', 'step-fault'],
  },
  concatenate: {
    inputs: { x: ['same as x', '1 to N', 'variadic: true'] },
    attributes: { axis: 'int' },
    output: 'same as x',
    steps: [
      'let first = x[0]',
      'let at = normal(axis, first.rank)',
      'require all([t.rank == first.rank for t in x])',
      'require all([all([i == at or t.shape[i] == first.shape[i] for i in range(first.rank)]) for t in x])',
      'let length = sum([t.shape[at] for t in x])',
      'require validDimension(length)',
      'return tensor(first.type, [if i == at then length else first.shape[i] for i in range(first.rank)])',
    ],
    slip: ['validDimension(length)', 'length >= 0', 'step-fault'],
  },
  splitUnevenly: {
    inputs: { x: '1 to N' },
    attributes: { axis: 'int = 0', count: 'int' },
    outputs: { outputs: ['same as x', 'same as x', 'variadic: true'] },
    steps: [
      ...AXIS,
      'require count >= 1',
      'let piece = ceilDiv(x.shape[at], count)',
      'let last = x.shape[at] - piece * (count - 1)',
      'require last >= 0',
      'let pieces = [if j < count - 1 then piece else last for j in range(count)]',
      'return [tensor(x.type, concat(take(x.shape, at), [p], drop(x.shape, at + 1))) for p in pieces]',
    ],
    slip: ['last >= 0', 'last >= -1', 'step-fault'],
  },
  pool: {
    inputs: { x: '3 to N' },
    attributes: {
      kernel: 'list of int',
      strides: 'list of int',
      pads: 'list of int?',
      up: 'bool = false',
      mode: '[exact, same] = exact',
    },
    output: 'same as x',
    steps: [
      'let n = x.rank - 2',
      'let p = if given(pads) then pads else [0 for _i in range(2 * n)]',
      'require size(kernel) == n and size(strides) == n and size(p) == 2 * n',
      'require all([k >= 1 for k in concat(kernel, strides)]) and all([0 <= k for k in p])',
      'let room = [x.shape[i + 2] + p[i] + p[i + n] - kernel[i] for i in range(n)]',
      'require all([0 <= r < 2147483647 for r in room])',
      'let exact = [1 + (if up then ceilDiv(room[i], strides[i]) else floorDiv(room[i], strides[i])) for i in range(n)]',
      'let same = [ceilDiv(x.shape[i + 2], strides[i]) for i in range(n)]',
      'return tensor(x.type, concat(take(x.shape, 2), if mode == "same" then same else exact))',
    ],
    slip: ['k >= 1', 'k >= 0', 'step-fault'],
  },
  shapeOf: {
    attributes: { start: 'int = 0', end: 'int?' },
    outputs: { output: ['[int32]', '1'] },
    steps: [
      'let from = clamp(if start < 0 then start + x.rank else start, 0, x.rank)',
      'let until = if given(end) then clamp(if end < 0 then end + x.rank else end, 0, x.rank) else x.rank',
      'return tensor(int32, [max(0, until - from)])',
    ],
    slip: ['max(0, until - from)', 'until - from', 'step-fault'],
  },
  pairs: {
    inputs: { x: '2' },
    output: '2',
    steps: [
      'let n = x.shape[0]',
      'require n <= 1000',
      'return tensor(x.type, [n * (n - 1) / 2, n * (n + 1) * (2 * n + 1) / 6])',
    ],
    slip: ['/ 6', '/ 12', 'step-fault'],
  },
  triangle: {
    inputs: { x: '2' },
    output: '1',
    steps: ['let n = x.shape[0]', 'require n == x.shape[1]', 'return tensor(x.type, [(n * n - n) / 2])'],
    slip: ['n * n - n', 'n * n', 'step-fault'],
  },
  castCount: {
    attributes: { k: 'float' },
    output: '2',
    steps: ['require 0 <= k <= 1000', 'return tensor(x.type, [cast(k, int32) + 1, floor(cast(k, float16) * 2)])'],
    slip: ['0 <= k', '-2 <= k', 'step-fault'],
  },
  castToOwnType: {
    inputs: { x: ['[int32, uint8]', 'N'] },
    attributes: { k: 'float' },
    output: '1',
    steps: ['let count = cast(k, x.type)', 'require count >= 1', 'return tensor(x.type, [count - 1])'],
    slip: ['count >= 1', 'count >= 0', 'step-fault'],
  },
  pyramid: {
    inputs: { x: '4' },
    attributes: { levels: 'int' },
    output: '2',
    steps: [
      'require 1 <= levels <= 256',
      'let shape = [x.shape[0], x.shape[1] * sum([i * i for i in range(1, levels + 1)])]',
      VALID,
      RETURN,
    ],
    slip: ['i * i', 'i / (i - 200)', 'step-fault'],
  },
};
