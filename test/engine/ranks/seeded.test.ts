// A share of the trials of test/ci/ranks.ci.ts.
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { loadSource } from '../../../src/host/load-source.js';
import { randomDefinition } from '../../support/random-definitions.js';
import { randomLoops } from './prose-steps.js';
import { trialAtRank12, trialOfPlantedFaults } from './trials.js';

test('no fault that needs a rank of 7 to 40 passes for all ranks', async () => {
  const spec = await loadSource(fileURLToPath(new URL('../../../spec', import.meta.url)));
  expect(trialOfPlantedFaults(spec, 12, false)).toEqual({
    counts: { mutants: 12, ofProvedOriginals: 12, found: 0 },
    falsePasses: [],
  });
});

test.each([
  ['definitions', randomDefinition],
  ['loops', randomLoops],
])('random %s that pass for all ranks have no fault to rank 12', (_, generate) => {
  const { counts, falsePasses } = trialAtRank12(generate, 5, 30);
  expect(falsePasses).toEqual([]);
  expect(counts.passedAt12).toBeGreaterThan(0);
});
