// What the proof for all ranks settles beside its claims, so that the bounded prover need not follow every path.
import { expect, test } from 'vitest';
import { RESULT } from '../../../src/model/specification.js';
import { each, expression, give, set, withBody } from './prose-steps.js';
import { sideChecksOf } from './trials.js';

test.each([
  ['range(x.rank)', false],
  ['range(x.rank + 1)', true],
  ['range(if x.rank == 20 then 21 else x.rank)', true],
])('a loop over %s may set an item past the end of the shape: %s', (indices, possible) => {
  const { spec, operator } = withBody([set('out', 'x.shape'), each('i', indices, set('out[i]', '1')), give('x')]);
  expect(sideChecksOf(spec, operator)).toEqual({ allRanks: true, possible });
});

test.each([
  ['x.rank', false],
  ['min(x.rank, 20)', true],
])('that the result has the rank %s may be a misstatement: %s', (rank, possible) => {
  const { spec, operator } = withBody([give('x')]);
  const equation = expression(`y.rank == ${rank}`);
  const { span, left } = equation;
  const test = { ...equation, left: { ...left, tensor: { ...left.tensor, name: RESULT } } };
  const algorithm = { ...operator.algorithm, stated: [{ test, words: '', span }] };
  expect(sideChecksOf(spec, { ...operator, algorithm })).toEqual({ allRanks: true, possible });
});
