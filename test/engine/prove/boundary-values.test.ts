import { expect, test } from 'vitest';
import { boundaryValues } from '../../../src/engine/prove/boundary-values.js';
import { specOf } from '../../support/operators.js';

const FUNCTIONS = 'functions:\n  square: {parameters: [n], steps: "return n * n"}\n';

function boundaries(steps, ranks = 'N') {
  const inputs = { x: ranks, xs: ['any', 'N', 'variadic: true'] };
  const spec = specOf({ inputs, attributes: { axes: 'list of uint' }, steps: [steps, 'return x'].flat() }, FUNCTIONS);
  return boundaryValues({ universe: spec, operator: spec.operators.get('f') });
}

test.each([
  ['require x.rank != 100', 100],
  ['require x.rank != 10 * 10', 100],
  ['require x.rank - 50 != 50', 100],
  ['require 3 * x.rank + 1 != 3001', 1000],
  ['require x.rank * x.rank != 40000', 200],
  ['require x.rank % 50 != 49', 49],
  ['require x.rank not in [30, 70]', 70],
  ['require x.rank < product([5, 5, 2])', 50],
  ['require x.rank < square(square(3))', 81],
  [['let cap = 20 + 20', 'let rank = size(x.shape)', 'require rank <= cap'], 41],
  ['require size(concat(x.shape, x.shape)) != 200', 100],
  ['require sum(x.shape) <= 300', 301],
  ['require all([i < 30 for i in range(x.rank)])', 31],
  ['require take(x.shape, 40) == x.shape', 41],
  ['require size(drop(x.shape, 20)) != 25', 45],
  ['require min(x.rank, 25) == size(axes)', 26],
])('%j points to rank %i', (steps, rank) => {
  expect(boundaries(steps).ranks).toContain(rank);
});

test('the ends of a cell are boundary values', () => {
  expect(boundaries([], '10 to 20').ranks).toEqual(expect.arrayContaining([9, 10, 20, 21]));
});

test('counts of operands, ranks and other numbers are told apart', () => {
  const all = boundaries(['require size(xs) <= 8192', 'require x.rank < 30', 'require all([a < 50 for a in axes])']);
  const high = Object.values(all).map((numbers) => numbers.filter((number) => number > 6));
  expect(high).toEqual([[29, 30, 31], [8191, 8192, 8193], [], [49, 50, 51]]);
});
