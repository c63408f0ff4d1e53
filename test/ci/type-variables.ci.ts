import { expect, test } from 'vitest';
import { trialOfRandomTypes } from '../engine/prove/random-types.js';
import { mutants, Trial } from '../engine/prove/trial.js';
import { read } from '../support/definitions.js';
import { DOT, PACK, TYPED_CONFIG } from '../support/type-variables.js';

test('the interpreter and the prover are right on random type variables', () => {
  expect(trialOfRandomTypes(1500).disagreements).toEqual([]);
});

test('the verdict on each mutant of tables with type variables agrees with brute force', () => {
  const example = (call) => `examples: {call: '${call}', gives: error}\n`;
  const tables = [PACK + example('pack([float16[2]], zero=int8[])'), DOT + example('dot(int8[2], int8[2])')];
  const spec = read(tables, TYPED_CONFIG);
  const trial = new Trial(2000);
  for (const { name, operator, seeds, random } of mutants(spec, spec, 200))
    trial.proof(name, spec, operator, seeds, random);
  console.log(`200 mutants: ${JSON.stringify(trial.counts)}`);
  expect(trial.disagreements).toEqual([]);
  expect(Math.min(trial.counts.passed, trial.counts.failedByBruteForce)).toBeGreaterThan(10);
});
