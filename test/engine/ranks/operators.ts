// Operators of any rank in the manner of an exchange format, for the `CONFIG` of ../prove/signed-operators.ts.
const VALID = 'require all([validDimension(d) for d in shape])';
const RETURN = 'return tensor(x.type, shape)';
const AXIS = 'let at = normal(axis, x.rank)';
const AXES = ['let at = [normal(a, x.rank) for a in axes]', 'require distinct(at)'];
const PLACE = 'sum([k for k in range(size(at)) if at[k] == i])';

export const OPERATORS = {
  convolution: {
    inputs: { x: '3 to N', w: 'same as x' },
    attributes: {
      strides: 'list of int?',
      dilations: 'list of int?',
      pads: 'list of int?',
      kernel: 'list of int?',
      group: 'int = 1',
      mode: '[given, same, valid] = given',
    },
    output: 'same as x',
    steps: [
      'let n = x.rank - 2',
      'let s = if given(strides) then strides else [1 for _i in range(n)]',
      'let e = if given(dilations) then dilations else [1 for _i in range(n)]',
      'let p = if given(pads) then pads else [0 for _i in range(2 * n)]',
      'require size(s) == n and size(e) == n and size(p) == 2 * n',
      'require all([v > 0 for v in concat(s, e)]) and all([v >= 0 for v in p])',
      'require not given(kernel) or kernel == drop(w.shape, 2)',
      'require group > 0 and x.shape[1] == w.shape[1] * group',
      'let spans = [(w.shape[i + 2] - 1) * e[i] + 1 for i in range(n)]',
      'let padded = [x.shape[i + 2] + (if mode == "given" then p[i] + p[i + n] else 0) for i in range(n)]',
      'let sizes = [if mode == "same" then ceilDiv(x.shape[i + 2], s[i]) else floorDiv(padded[i] - spans[i], s[i]) + 1 for i in range(n)]',
      'require all([validDimension(d) for d in sizes])',
      'return tensor(x.type, concat([x.shape[0], w.shape[0]], sizes))',
    ],
  },
  globalPool: {
    inputs: { x: '3 to N' },
    output: 'same as x',
    steps: 'return tensor(x.type, concat(take(x.shape, 2), [1 for _d in drop(x.shape, 2)]))',
  },
  reduce: {
    attributes: { axes: 'list of int?', keep: 'bool = true' },
    output: 'if keep then x.rank else if given(axes) and size(axes) > 0 then x.rank - size(axes) else 0',
    steps: [
      'let at = if given(axes) and size(axes) > 0 then [normal(a, x.rank) for a in axes] else range(x.rank)',
      'require distinct(at)',
      'let kept = [if i in at then 1 else x.shape[i] for i in range(x.rank)]',
      'return tensor(x.type, if keep then kept else [x.shape[i] for i in range(x.rank) if i not in at])',
    ],
  },
  argMax: {
    attributes: { axis: 'int = 0' },
    output: 'x.rank - 1',
    steps: [AXIS, 'return tensor(x.type, [x.shape[i] for i in range(x.rank) if i != at])'],
  },
  diagonal: {
    attributes: { first: 'int = 0', second: 'int = 1' },
    output: 'x.rank - 1',
    steps: [
      'let [a, b] = [normal(first, x.rank), normal(second, x.rank)]',
      'require a != b',
      'let rest = [x.shape[i] for i in range(x.rank) if i != a and i != b]',
      'return tensor(x.type, concat(rest, [min(x.shape[a], x.shape[b])]))',
    ],
  },
  leading: {
    attributes: { axis: 'int = 0' },
    output: 'normal(axis, x.rank)',
    steps: [AXIS, 'return tensor(x.type, [x.shape[i] for i in range(x.rank) if i < at])'],
  },
  squeezeAll: {
    output: 'x.rank - size([d for d in x.shape if d == 1])',
    steps: 'return tensor(x.type, [d for d in x.shape if d != 1])',
  },
  sliceByPlace: {
    attributes: { axes: 'list of int', starts: 'list of int', ends: 'list of int' },
    output: 'same as x',
    steps: [
      ...AXES,
      'require size(starts) == size(at) and size(ends) == size(at)',
      `return tensor(x.type, [if i in at then sliced(x.shape[i], starts[${PLACE}], ends[${PLACE}], 1) else x.shape[i] for i in range(x.rank)])`,
    ],
  },
  padByPlace: {
    attributes: { axes: 'list of int', pads: 'list of int' },
    output: 'same as x',
    steps: [
      ...AXES,
      'require size(pads) == 2 * size(at)',
      'let shape = [x.shape[i] + sum([pads[k] + pads[k + size(at)] for k in range(size(at)) if at[k] == i]) for i in range(x.rank)]',
      VALID,
      RETURN,
    ],
  },
  resizeByFirst: {
    attributes: { axes: 'list of int', sizes: 'list of int' },
    output: 'same as x',
    steps: [
      ...AXES,
      'require size(sizes) == size(at) and all([validDimension(d) for d in sizes])',
      'return tensor(x.type, [if i in at then [sizes[k] for k in range(size(at)) if at[k] == i][0] else x.shape[i] for i in range(x.rank)])',
    ],
  },
  matmul: {
    inputs: { x: '1 to N', y: '1 to N' },
    output: 'if x.rank == 1 or y.rank == 1 then x.rank + y.rank - 2 else max(x.rank, y.rank)',
    steps: [
      'let a = if x.rank == 1 then concat([1], x.shape) else x.shape',
      'let b = if y.rank == 1 then concat(y.shape, [1]) else y.shape',
      'require a[size(a) - 1] == b[size(b) - 2]',
      'let rows = if x.rank == 1 then [] else [a[size(a) - 2]]',
      'let columns = if y.rank == 1 then [] else [b[size(b) - 1]]',
      'return tensor(x.type, concat(broadcast(take(a, size(a) - 2), take(b, size(b) - 2)), rows, columns))',
    ],
  },
  gatherWithBatches: {
    inputs: { x: '1 to N', y: '1 to N' },
    attributes: { batches: 'uint = 0' },
    output: 'x.rank + y.rank - y.shape[y.rank - 1] - 1 - batches',
    steps: [
      'require batches < min(x.rank, y.rank) and take(x.shape, batches) == take(y.shape, batches)',
      'let last = y.shape[y.rank - 1]',
      'require 1 <= last <= x.rank - batches',
      'return tensor(x.type, concat(take(y.shape, y.rank - 1), drop(x.shape, batches + last)))',
    ],
  },
  shapeOf: {
    attributes: { start: 'int = 0' },
    output: '1',
    steps:
      'return tensor(x.type, [size(drop(x.shape, clamp(if start < 0 then start + x.rank else start, 0, x.rank)))])',
  },
  sumOfAll: {
    inputs: { x: ['any', 'N', 'variadic: true'] },
    output: 'max([t.rank for t in x])',
    steps: [
      'let n = max([t.rank for t in x])',
      'let padded = [concat([1 for _i in range(n - t.rank)], t.shape) for t in x]',
      'let shape = [if any([s[i] == 0 for s in padded]) then 0 else max([s[i] for s in padded]) for i in range(n)]',
      'require all([broadcastsTo(t.shape, shape) for t in x])',
      'return tensor(x[0].type, shape)',
    ],
  },
  splitBySizes: {
    attributes: { axis: 'int = 0', sizes: 'list of int' },
    outputs: { outputs: ['same as x', 'same as x', 'variadic: true'] },
    steps: [
      AXIS,
      'require all([s >= 0 for s in sizes]) and sum(sizes) == x.shape[at]',
      'return [tensor(x.type, concat(take(x.shape, at), [s], drop(x.shape, at + 1))) for s in sizes]',
    ],
  },
  unstack: {
    inputs: { x: '1 to N' },
    outputs: { outputs: ['same as x', 'x.rank - 1', 'variadic: true'] },
    steps: 'return [tensor(x.type, drop(x.shape, 1)) for _i in range(x.shape[0])]',
  },
  padByPairs: {
    attributes: { pads: 'list of list of uint' },
    output: 'same as x',
    steps: [
      'require size(pads) == x.rank and all([size(p) == 2 for p in pads])',
      'let shape = [x.shape[i] + pads[i][0] + pads[i][1] for i in range(x.rank)]',
      VALID,
      RETURN,
    ],
  },
  maskedAxes: {
    attributes: { mask: 'list of bool' },
    output: '0 to x.rank',
    steps: ['require size(mask) == x.rank', 'return tensor(x.type, [x.shape[i] for i in range(x.rank) if mask[i]])'],
  },
};
