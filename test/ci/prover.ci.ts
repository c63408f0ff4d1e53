import { expect, test } from 'vitest';
import { spaceOf } from '../../src/engine/prove/calls.js';
import { proveWithin } from '../../src/engine/prove/prove.js';
import { runCall } from '../../src/engine/run/run-call.js';
import { vectorsOf } from '../../src/engine/vectors/vectors.js';
import { loadSource } from '../../src/host/load-source.js';
import { outcomeToJson } from '../../src/model/call.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../src/model/report.js';
import { mutants, Trial } from '../engine/prove/trial.js';
import { sharedPath } from '../support/shared-data.js';

const MUTANTS = 620;
const spec = await loadSource('spec');
const document = await loadSource(sharedPath('data/webnn/index.bs'));

test.each([
  ['definitions', spec],
  ['prose', document],
])('the verdict on each mutant of the %s agrees with brute force', (what, source) => {
  const trial = new Trial(3000);
  for (const { name, operator, seeds, random } of mutants(source, spec, MUTANTS))
    trial.proof(name, source, operator, seeds, random);
  console.log(`${what}, ${MUTANTS} mutants: ${JSON.stringify(trial.counts)}`);
  expect(trial.disagreements).toEqual([]);
  expect(trial.counts.undecided).toBeLessThanOrEqual(0.02 * MUTANTS);
  expect(Math.min(trial.counts.passed, trial.counts.failedByBruteForce)).toBeGreaterThan(0.03 * MUTANTS);
});

test('so does the comparison of each mutant of the definitions with its original', () => {
  const trial = new Trial(3000);
  for (const { name, operator, original, seeds, random } of mutants(spec, spec, MUTANTS)) {
    trial.comparison(name, spec, operator, original, seeds, random);
  }
  console.log(`comparisons, ${MUTANTS} mutants: ${JSON.stringify(trial.counts)}`);
  expect(trial.disagreements).toEqual([]);
  expect(trial.counts.undecided).toBeLessThanOrEqual(0.02 * MUTANTS);
});

test('a loop that appends an output in each round is within the bound on outputs, unless it can skip one', () => {
  const split = document.operators.get('split');
  const gapsOf = (body) =>
    proveWithin(spaceOf(document, { ...split, algorithm: { ...split.algorithm, body } }, boundsFor(DEFAULT_MAX_RANK)))
      .gaps;
  const { body, span } = split.algorithm;
  const skip = { kind: 'continue', span };
  const never = { kind: 'if', test: { kind: 'literal', value: false, span }, ifTrue: [skip], ifFalse: [], span };
  const skipping = body.map((step) => (step.kind === 'each' ? { ...step, body: [never, ...step.body] } : step));
  expect(gapsOf(body)).toEqual([]);
  expect(gapsOf(skipping)).toMatchObject([{ reason: expect.stringContaining('a list of any length') }]);
});

test('the vectors of the definitions cover them, and show the defects of the prose', () => {
  const { vectors, missed } = vectorsOf(spec, boundsFor(DEFAULT_MAX_RANK));
  expect(missed).toEqual([]);
  const answer = (outcome) => JSON.stringify(outcomeToJson(outcome).outputs ?? outcome.kind);
  const differing = vectors.filter(
    ({ call, outcome }) => answer(outcome) !== answer(runCall(document, document.operators.get(call.op), call)),
  );
  expect(differing.map(({ call }) => call.op)).toEqual(
    expect.arrayContaining([
      'cast',
      'transpose',
      'gather',
      'gatherElements',
      'clamp',
      'averagePool2d',
      'l2Pool2d',
      'maxPool2d',
    ]),
  );
});
