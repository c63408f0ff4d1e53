import { expect, test } from 'vitest';
import { trial } from '../engine/named/trial.js';

const DEFINITIONS = 2000;

test('the formulas of many random definitions agree with concrete calls', () => {
  const { wrong, ...tally } = trial(1000, DEFINITIONS);
  console.log(JSON.stringify(tally));
  expect(wrong).toEqual([]);
  expect(tally.counts.undecided).toBeLessThan(0.1 * DEFINITIONS);
});
