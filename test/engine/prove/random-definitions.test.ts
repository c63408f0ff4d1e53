import { expect, test } from 'vitest';
import { FUZZ } from '../../support/fuzz.js';
import { trialOfRandomTypes } from './random-types.js';
import { trialOfRandomDefinitions } from './trial.js';

test('the verdict on random definitions agrees with brute force', () => {
  const count = Math.max(40, FUZZ.numRuns / 5);
  const { counts, disagreements } = trialOfRandomDefinitions(count);
  expect(disagreements).toEqual([]);
  expect(Math.min(counts.passed, counts.failedByBruteForce)).toBeGreaterThan(count / 10);
}, 3_600_000);

test('so does that on random type variables, where every call is tried', () => {
  const count = Math.max(40, FUZZ.numRuns / 2);
  const { counts, disagreements } = trialOfRandomTypes(count);
  expect(disagreements).toEqual([]);
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(count / 20);
}, 3_600_000);
