import { expect, test } from 'vitest';
import { trial } from './trial.js';

test('the formulas of random definitions agree with concrete calls', () => {
  const { wrong, counts } = trial(1, 25);
  expect(wrong).toEqual([]);
  expect(counts.accepted).toBeGreaterThan(12);
});
