import { expect, test } from 'vitest';
import { holdsWithoutBounds } from '../../../src/engine/prove/all-ranks.js';
import { spaceOf } from '../../../src/engine/prove/calls.js';
import { prove } from '../../../src/engine/prove/prove.js';
import { boundsFor } from '../../../src/model/report.js';
import { assert, each, give, unread, when, withBody } from './prose-steps.js';

const PARTLY_READ = each('d', 'x.shape', when('d == 5', [unread()]));

test('an unread step alone leaves no fault to look for above the bound, and gives no pass', () => {
  const { spec, operator } = withBody([PARTLY_READ, give('x')]);
  expect(holdsWithoutBounds(spaceOf(spec, operator, boundsFor(2)), { inspect() {} })).toBe(true);
  expect(prove(spec, operator, boundsFor(2))).toMatchObject({ allRanks: false, gaps: [{}], counterexamples: [] });
});

test('a fault at a high rank is found among the calls that reach no unread step', () => {
  const { spec, operator } = withBody([PARTLY_READ, assert('x.rank != 9'), give('x')]);
  const [{ call }] = prove(spec, operator, boundsFor(2)).counterexamples;
  expect(call.args.get('x').shape).toHaveLength(9);
});
