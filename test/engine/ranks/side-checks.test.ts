// A proof for all ranks lets the bounded prover stop early, which must not hide what it checks beside the claims.
import { expect, test } from 'vitest';
import { prove } from '../../../src/engine/prove/prove.js';
import { boundsFor } from '../../../src/model/report.js';
import { RESULT } from '../../../src/model/specification.js';
import { each, expression, give, set, withBody } from './prose-steps.js';

test.each([
  ['range(x.rank)', false],
  ['range(x.rank + 1)', true],
  ['range(if x.rank == 5 then 6 else x.rank)', true],
])('a loop over %s sets an item past the end of the shape: %s', (indices, isFound) => {
  const { spec, operator } = withBody([set('out', 'x.shape'), each('i', indices, set('out[i]', '1')), give('x')]);
  const { allRanks, pastEnds } = prove(spec, operator, boundsFor(6));
  expect([allRanks, pastEnds.length > 0]).toEqual([true, isFound]);
});

test.each([
  ['x.rank', false],
  ['min(x.rank, 5)', true],
])('that the result has the rank %s is a misstatement: %s', (rank, isFound) => {
  const { spec, operator } = withBody([give('x')]);
  const equation = expression(`y.rank == ${rank}`);
  const { span, left } = equation;
  const test = { ...equation, left: { ...left, tensor: { ...left.tensor, name: RESULT } } };
  const algorithm = { ...operator.algorithm, stated: [{ test, words: '', span }] };
  const { allRanks, misstatements } = prove(spec, { ...operator, algorithm }, boundsFor(6));
  expect([allRanks, misstatements.length > 0]).toEqual([true, isFound]);
});
