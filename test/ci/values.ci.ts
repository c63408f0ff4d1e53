// The prover on constant inputs, 64-bit numbers and sizes that depend on the data.
import { expect, test } from 'vitest';
import { mutants, Trial, trialOfRandomDefinitions } from '../engine/prove/trial.js';
import { trialAtRank12 } from '../engine/ranks/trials.js';
import { randomValuedDefinition } from '../support/random-definitions.js';
import { expectProof, VALUED, valuedSpec } from '../support/valued-operators.js';

const spec = valuedSpec();

function expectAgreement(what, { counts, disagreements }) {
  console.log(`${what}: ${JSON.stringify(counts)}`);
  expect(disagreements).toEqual([]);
  expect(Math.min(counts.passed, counts.failedByBruteForce)).toBeGreaterThan(0);
}

test.each(Object.keys(VALUED))('%s passes for all ranks, and fails after a slip', expectProof);

test('the verdict on each mutant agrees with brute force', () => {
  const trial = new Trial(1000);
  for (const { name, operator, seeds, random } of mutants(spec, spec, 120))
    trial.proof(name, spec, operator, seeds, random);
  expectAgreement('proofs', trial);
});

test('so does the comparison of each mutant with its original', () => {
  const trial = new Trial(1000);
  for (const { name, operator, original, seeds, random } of mutants(spec, spec, 16))
    trial.comparison(name, spec, operator, original, seeds, random);
  expectAgreement('comparisons', trial);
});

test('so does the verdict on random definitions', () => {
  expectAgreement('random definitions', trialOfRandomDefinitions(45, randomValuedDefinition));
});

test('those that pass for all ranks have no fault to rank 12', () => {
  const { counts, falsePasses } = trialAtRank12(randomValuedDefinition, 20, 0);
  console.log(JSON.stringify(counts));
  expect(falsePasses).toEqual([]);
  expect(counts.passedAt12).toBeGreaterThan(0);
});
