import { afterEach, expect, test, vi } from 'vitest';
import { Invariants } from '../../src/engine/ranks/invariants.js';
import { Iteration } from '../../src/engine/ranks/iteration.js';
import { Facts, Knowledge } from '../../src/engine/ranks/knowledge.js';
import { FALSE, TRUE } from '../../src/engine/solver/term.js';
import { loadSource } from '../../src/host/load-source.js';
import * as signed from '../engine/prove/signed-operators.js';
import { OPERATORS } from '../engine/ranks/operators.js';
import { randomLoops } from '../engine/ranks/prose-steps.js';
import { passesAllRanks, trialAtRank12, trialOfPlantedFaults } from '../engine/ranks/trials.js';
import { checkSpecification } from '../support/check.js';
import { specOf } from '../support/operators.js';
import { randomDefinition } from '../support/random-definitions.js';
import { sharedPath } from '../support/shared-data.js';

const spec = await loadSource('spec');
const document = await loadSource(sharedPath('data/webnn/index.bs'));

afterEach(() => vi.restoreAllMocks());

test.each([
  ['definitions', spec],
  ['prose', document],
])('each pass of the %s is for all ranks', (_, source) => {
  const passed = checkSpecification(source).operators.filter(({ verdict }) => verdict === 'passed');
  expect(passed.length).toBeGreaterThan(70);
  expect(passed.filter(({ ranks }) => ranks !== 'all')).toEqual([]);
});

test('operators with signed axes pass for all ranks, but for those that need a harder count', () => {
  const bounded = [...Object.entries(OPERATORS), ...Object.entries(signed.OPERATORS)].filter(([, description]) => {
    const source = specOf(description, signed.CONFIG);
    return !passesAllRanks(source, source.operators.get('f'));
  });
  expect(['unsqueezeByCount', 'unsqueezeFromKept', 'unsqueezeByAny', 'gatherByOffsets', 'transpose']).toEqual(
    expect.arrayContaining(bounded.map(([name]) => name)),
  );
});

test.each([
  ['definitions', spec, 500],
  ['prose', document, 100],
])('no fault planted in the %s at ranks 7 to 40 passes for all ranks', (what, source, count) => {
  const { counts, falsePasses } = trialOfPlantedFaults(source, count);
  console.log(`faults planted in the ${what}: ${JSON.stringify(counts)}`);
  expect(falsePasses).toEqual([]);
  expect(counts.ofProvedOriginals).toBeGreaterThan(0.8 * count);
  expect(counts.found).toBeGreaterThan(0.8 * count);
});

test.each([
  ['definitions', randomDefinition, 500],
  ['loops', randomLoops, 200],
])('random %s that pass for all ranks have no fault to rank 12', (what, generate, count) => {
  const { counts, falsePasses } = trialAtRank12(generate, count);
  console.log(`random ${what}: ${JSON.stringify(counts)}`);
  expect(falsePasses).toEqual([]);
  expect(counts.passedAt12).toBeGreaterThan(count / 4);
});

function patch({ prototype }, method, replacement) {
  const faulty = replacement(prototype[method]);
  vi.spyOn(prototype, method).mockImplementation(faulty);
}

test.each([
  [
    'an index that can be any stays below 6',
    Facts,
    'index',
    () =>
      function () {
        return this.variable(0, 5);
      },
  ],
  [
    'a fact loses its guard',
    Facts,
    'under',
    () =>
      function () {
        return this;
      },
  ],
  [
    'a round forgets which branch it is in',
    Iteration,
    'reaches',
    () =>
      (condition = TRUE) =>
        condition,
  ],
  [
    'the items of a list are all one',
    Knowledge,
    'read',
    (read) =>
      function (source, _index, make) {
        return read.call(this, source, FALSE, make);
      },
  ],
  ['guesses at invariants go unchecked', Invariants, 'guesses', () => () => []],
])('the planted faults show this bug in the proof: %s', (bug, owner, method, replacement) => {
  patch(owner, method, replacement);
  const { falsePasses } = trialOfPlantedFaults(spec, 80, false);
  console.log(`${bug}: ${falsePasses.length} false passes`);
  expect(falsePasses).not.toEqual([]);
});
