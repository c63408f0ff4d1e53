// The prover on definitions that it was not shaped around.
import { expect, test } from 'vitest';
import { CONFIG, OPERATORS } from '../engine/prove/signed-operators.js';
import { trialOfRandomDefinitions } from '../engine/prove/trial.js';
import { expectPassAndSlip } from '../support/operators.js';

test.each(Object.keys(OPERATORS))('%s passes, and its slip is found', (name) => {
  expectPassAndSlip(OPERATORS[name], CONFIG);
});

test('the verdict on each of 5,000 random definitions agrees with brute force', { timeout: 2_700_000 }, () => {
  const { counts, disagreements } = trialOfRandomDefinitions(5000);
  expect(disagreements).toEqual([]);
  expect(counts.undecided).toBeLessThanOrEqual(250);
  expect(Math.min(counts.passed, counts.failedByBruteForce)).toBeGreaterThan(500);
});
