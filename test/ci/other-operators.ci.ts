// Operators from other tensor libraries, which the prover was not shaped around. Each has a slip that must be found.
import { test } from 'vitest';
import * as signed from '../engine/prove/signed-operators.js';
import { expectPassAndSlip } from '../support/operators.js';

const VALID = 'require all([validDimension(d) for d in shape])';
const RETURN = 'return tensor(x.type, shape)';

const OPERATORS = {
  flatten: {
    attributes: { axis: 'int = 1' },
    output: '2',
    steps: [
      'require -x.rank <= axis and axis <= x.rank',
      'let at = if axis < 0 then axis + x.rank else axis',
      'return tensor(x.type, [product(take(x.shape, at)), product(drop(x.shape, at))])',
    ],
    slip: ['-x.rank <=', '-x.rank - 1 <=', 'step-fault'],
  },
  squeeze: {
    attributes: { axes: 'list of uint' },
    output: 'x.rank - size(axes)',
    steps: [
      'require distinct(axes)',
      'require all([a < x.rank and x.shape[a] == 1 for a in axes])',
      'return tensor(x.type, [x.shape[i] for i in range(x.rank) if not (i in axes)])',
    ],
    slip: ['distinct(axes)', 'true', 'output-rank'],
  },
  squeezeAll: {
    output: '0 to x.rank',
    steps: ['return tensor(x.type, [d for d in x.shape if d != 1])'],
    slip: ['[d for', '[d - 2 for', 'step-fault'],
  },
  unsqueeze: {
    attributes: { axes: 'list of uint' },
    output: 'x.rank + size(axes)',
    steps: [
      'let rank = x.rank + size(axes)',
      'require size(axes) <= 3 and distinct(axes) and all([a < rank for a in axes])',
      'return tensor(x.type, [if i in axes then 1 else x.shape[i - size([a for a in axes if a < i])] for i in range(rank)])',
    ],
    slip: ['a < rank', 'a <= rank', 'step-fault'],
  },
  depthToSpace: {
    inputs: { x: '4' },
    attributes: { block: 'uint' },
    output: '4',
    steps: [
      'let [n, c, h, w] = x.shape',
      'require block > 0 and c % (block * block) == 0',
      'require validDimension(h * block) and validDimension(w * block)',
      'return tensor(x.type, [n, c / (block * block), h * block, w * block])',
    ],
    slip: ['c % (block * block)', 'c % block', 'step-fault'],
  },
  depthToSpaceByElementLimit: {
    inputs: { x: '4' },
    attributes: { block: 'uint' },
    output: '4',
    steps: [
      'let [n, c, h, w] = x.shape',
      'require block > 0 and c % (block * block) == 0',
      'return tensor(x.type, [n, c / (block * block), h * block, w * block])',
    ],
    slip: ['block > 0 and ', '', 'step-fault'],
  },
  spaceToDepth: {
    inputs: { x: '4' },
    attributes: { block: 'uint' },
    output: '4',
    steps: [
      'let [n, c, h, w] = x.shape',
      'require block > 0 and h % block == 0 and w % block == 0',
      'return tensor(x.type, [n, c * block * block, h / block, w / block])',
    ],
    slip: ['w % block == 0', 'true', 'step-fault'],
  },
  topK: {
    inputs: { x: '1 to N' },
    attributes: { k: 'uint', axis: 'int = -1' },
    outputs: { values: 'same as x', indices: ['[int32]', 'same as x'] },
    steps: [
      'require -x.rank <= axis and axis < x.rank',
      'let at = axis % x.rank',
      'require k >= 1 and k <= x.shape[at]',
      'let shape = concat(take(x.shape, at), [k], drop(x.shape, at + 1))',
      'return [tensor(x.type, shape), tensor(int32, shape)]',
    ],
    slip: ['tensor(int32', 'tensor(x.type', 'output-type'],
  },
  stack: {
    inputs: { x: ['same as x', 'same as x', 'variadic: true'] },
    attributes: { axis: 'uint' },
    output: 'x[0].rank + 1',
    steps: [
      'require axis <= x[0].rank and all([t.shape == x[0].shape for t in x])',
      'return tensor(x[0].type, concat(take(x[0].shape, axis), [size(x)], drop(x[0].shape, axis)))',
    ],
    slip: ['[size(x)]', '[size(x) % 3]', 'step-fault'],
  },
  unstack: {
    inputs: { x: '1 to N' },
    attributes: { axis: 'uint' },
    outputs: { outputs: ['same as x', 'x.rank - 1', 'variadic: true'] },
    steps: [
      'require axis < x.rank',
      'let shape = concat(take(x.shape, axis), drop(x.shape, axis + 1))',
      'return [tensor(x.type, shape) for i in range(x.shape[axis])]',
    ],
    slip: ['axis + 1', 'axis + 2', 'output-rank'],
  },
  convolution: {
    inputs: { x: '3 to N', w: ['same as x', 'same as x'] },
    attributes: { strides: 'list of uint', pads: 'list of uint' },
    output: 'same as x',
    steps: [
      'let n = x.rank - 2',
      'require size(strides) == n and size(pads) == 2 * n and all([s > 0 for s in strides])',
      'require x.shape[1] == w.shape[1]',
      'let sizes = [floorDiv(x.shape[i + 2] + pads[i] + pads[i + n] - w.shape[i + 2], strides[i]) + 1 for i in range(n)]',
      'let shape = concat([x.shape[0], w.shape[0]], sizes)',
      VALID,
      RETURN,
    ],
    slip: ['size(pads) == 2 * n', 'size(pads) >= n', 'step-fault'],
  },
  unfold: {
    inputs: { x: '1 to N' },
    attributes: { axis: 'uint', window: 'uint', step: 'uint = 1' },
    output: 'x.rank + 1',
    steps: [
      'require axis < x.rank and step > 0 and window > 0 and window <= x.shape[axis]',
      'let count = floorDiv(x.shape[axis] - window, step) + 1',
      'return tensor(x.type, concat([if i == axis then count else x.shape[i] for i in range(x.rank)], [window]))',
    ],
    slip: ['window <= x.shape[axis]', 'window <= x.shape[axis] + 1', 'step-fault'],
  },
  slice: {
    attributes: { starts: 'list of int', ends: 'list of int', steps: 'list of uint' },
    output: 'same as x',
    steps: [
      'require size(starts) == x.rank and size(ends) == x.rank and size(steps) == x.rank',
      'let from = [max(0, if starts[i] < 0 then starts[i] + x.shape[i] else starts[i]) for i in range(x.rank)]',
      'let until = [min(x.shape[i], if ends[i] < 0 then ends[i] + x.shape[i] else ends[i]) for i in range(x.rank)]',
      'require all([from[i] < until[i] and steps[i] > 0 for i in range(x.rank)])',
      'return tensor(x.type, [ceilDiv(until[i] - from[i], steps[i]) for i in range(x.rank)])',
    ],
    slip: ['ceilDiv', 'floorDiv', 'step-fault'],
  },
  crop: {
    attributes: { before: 'list of uint', after: 'list of uint' },
    output: 'same as x',
    steps: [
      'require size(before) == x.rank and size(after) == x.rank',
      'require all([before[i] + after[i] < x.shape[i] for i in range(x.rank)])',
      'return tensor(x.type, [x.shape[i] - before[i] - after[i] for i in range(x.rank)])',
    ],
    slip: ['< x.shape[i] for', '<= x.shape[i] for', 'step-fault'],
  },
  tensordot: {
    inputs: { x: 'N', y: ['same as x', 'N'] },
    attributes: { axes: 'uint = 2' },
    output: 'x.rank + y.rank - 2 * axes',
    steps: [
      'require axes <= min(x.rank, y.rank)',
      'require drop(x.shape, x.rank - axes) == take(y.shape, axes)',
      'return tensor(x.type, concat(take(x.shape, x.rank - axes), drop(y.shape, axes)))',
    ],
    slip: ['min(', 'max(', 'step-fault'],
  },
  numpyMatmul: {
    inputs: { x: '1 to N', y: ['same as x', '1 to N'] },
    output: 'if x.rank == 1 or y.rank == 1 then x.rank + y.rank - 2 else max(x.rank, y.rank)',
    steps: [
      'let a = if x.rank == 1 then concat([1], x.shape) else x.shape',
      'let b = if y.rank == 1 then concat(y.shape, [1]) else y.shape',
      'require a[size(a) - 1] == b[size(b) - 2]',
      'let batch = broadcast(take(a, size(a) - 2), take(b, size(b) - 2))',
      'let rows = if x.rank == 1 then [] else [a[size(a) - 2]]',
      'return tensor(x.type, concat(batch, rows, if y.rank == 1 then [] else [b[size(b) - 1]]))',
    ],
    slip: ['then [] else [a', 'then [1] else [a', 'output-rank'],
  },
  reshapeWithInference: {
    attributes: { sizes: 'list of int' },
    output: 'size(sizes)',
    steps: [
      'require size(sizes) <= 4 and all([s == -1 or s >= 1 for s in sizes])',
      'require size([s for s in sizes if s == -1]) <= 1',
      'let known = product([s for s in sizes if s != -1])',
      'require if -1 in sizes then x.size % known == 0 else x.size == known',
      'return tensor(x.type, [if s == -1 then x.size / known else s for s in sizes])',
    ],
    slip: ['s >= 1', 's >= 0', 'step-fault'],
  },
  resize: {
    attributes: { scales: 'list of float' },
    output: 'same as x',
    steps: [
      'require size(scales) == x.rank and all([s > 0 and s <= 1 for s in scales])',
      'return tensor(x.type, [ceil(x.shape[i] * scales[i]) for i in range(x.rank)])',
    ],
    slip: ['ceil(', 'floor(', 'step-fault'],
  },
  arange: {
    inputs: { x: '0' },
    attributes: { start: 'float', stop: 'float', delta: 'float = 1' },
    output: '1',
    steps: ['require delta != 0', 'let shape = [ceil((stop - start) / delta)]', VALID, RETURN],
    slip: ['delta != 0', 'delta != 1', 'step-fault'],
  },
  diagonal: {
    inputs: { x: '2 to N' },
    attributes: { offset: 'int = 0' },
    output: 'x.rank - 1',
    steps: [
      'let [rows, columns] = drop(x.shape, x.rank - 2)',
      'require offset < columns and -offset < rows',
      'let length = if offset >= 0 then min(rows, columns - offset) else min(rows + offset, columns)',
      'return tensor(x.type, concat(take(x.shape, x.rank - 2), [length]))',
    ],
    slip: ['offset < columns', 'offset < rows', 'step-fault'],
  },
  rfft: {
    inputs: { x: '1 to N' },
    output: 'x.rank + 1',
    steps: ['return tensor(x.type, concat(take(x.shape, x.rank - 1), [floorDiv(x.shape[x.rank - 1], 2) + 1, 2]))'],
    slip: ['2) + 1', '1) + 1', 'step-fault'],
  },
  permute: {
    attributes: { order: 'list of int' },
    output: 'same as x',
    steps: [
      'require size(order) == x.rank and all([-x.rank <= a and a < x.rank for a in order])',
      'let axes = [if a < 0 then a + x.rank else a for a in order]',
      'require distinct(axes)',
      'return tensor(x.type, [x.shape[a] for a in axes])',
    ],
    slip: ['a + x.rank else', 'a + x.rank - 1 else', 'step-fault'],
  },
  kronecker: {
    inputs: { x: 'N', y: ['same as x', 'same as x'] },
    output: 'same as x',
    steps: [
      'require x.size * y.size <= 2147483647',
      'return tensor(x.type, [x.shape[i] * y.shape[i] for i in range(x.rank)])',
    ],
    slip: ['x.size * y.size', 'x.size', 'step-fault'],
  },
  reduceWithNegativeAxes: {
    attributes: { axes: 'list of int' },
    output: 'x.rank - size(axes)',
    steps: [
      'require size(axes) <= 3 and all([-x.rank <= a and a < x.rank for a in axes])',
      'let at = [if a < 0 then a + x.rank else a for a in axes]',
      'require distinct(at)',
      'return tensor(x.type, [x.shape[i] for i in range(x.rank) if not (i in at)])',
    ],
    slip: ['distinct(at)', 'distinct(axes)', 'output-rank'],
  },
  sumOfAll: {
    inputs: { x: 'N', ...Object.fromEntries([...'abcdefghijk'].map((name) => [name, ['same as x', 'N']])) },
    output: `max(${[...'xabcdefghijk'].map((name) => `${name}.rank`).join(', ')})`,
    steps: [`return tensor(x.type, broadcast(${[...'xabcdefghijk'].map((name) => `${name}.shape`).join(', ')}))`],
    slip: ['g.shape, ', '', 'output-rank'],
  },
  groupedAttention: {
    inputs: { x: '3', key: ['same as x', '3'], mask: ['[uint8]', '0 to 4', 'optional: true'] },
    attributes: { heads: 'uint', keyHeads: 'uint' },
    output: '4',
    steps: [
      'let [batch, length, width] = x.shape',
      'require heads > 0 and keyHeads > 0 and heads % keyHeads == 0 and width % heads == 0',
      'let depth = width / heads',
      'require key.shape[0] == batch and key.shape[2] == depth * keyHeads',
      'require not given(mask) or broadcastsTo(mask.shape, [batch, heads, length, key.shape[1]])',
      'return tensor(x.type, [batch, heads / keyHeads, length, depth])',
    ],
    slip: ['not given(mask) or ', '', 'step-fault'],
  },
};

test.each(Object.keys(OPERATORS))('%s passes, and its slip is found', (name) => {
  expectPassAndSlip(OPERATORS[name]);
});

// test/ci has them all.
test.each(['reduce', 'reshape', 'transpose', 'pairs', 'castCount'])('so does %s, with signed sizes', (name) => {
  expectPassAndSlip(signed.OPERATORS[name], signed.CONFIG);
});
