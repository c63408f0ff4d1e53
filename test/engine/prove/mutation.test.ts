import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { loadSource } from '../../../src/host/load-source.js';
import { mutants, Trial } from './trial.js';

/** The default gives each table one mutant. */
const MUTANTS = Number(process.env.MUTANTS ?? 62);
const spec = await loadSource(fileURLToPath(new URL('../../../spec', import.meta.url)));

function expectAgreement(what, { counts, disagreements }) {
  console.log(`${what}, ${MUTANTS} mutants: ${JSON.stringify(counts)}`);
  expect(disagreements).toEqual([]);
  expect(counts.undecided).toBeLessThanOrEqual(0.02 * MUTANTS);
  // Otherwise the mutants, or the brute force, would be too tame to show anything.
  expect(Math.min(counts.passed, counts.failedByBruteForce)).toBeGreaterThan(0.03 * MUTANTS);
}

test('the verdict on each mutant of the definitions agrees with brute force', () => {
  const trial = new Trial(3000);
  for (const { name, operator, seeds, random } of mutants(spec, spec, MUTANTS))
    trial.proof(name, spec, operator, seeds, random);
  expectAgreement('proofs', trial);
}, 3_600_000);

test('so does the comparison of each mutant with its original', () => {
  const trial = new Trial(3000);
  for (const { name, operator, original, seeds, random } of mutants(spec, spec, MUTANTS)) {
    trial.comparison(name, spec, operator, original, seeds, random);
  }
  expectAgreement('comparisons', trial);
}, 3_600_000);
