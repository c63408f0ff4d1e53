import { expect, test } from 'vitest';
import { printExactJson } from '../../src/base/exact-json.js';
import { compareSteps } from '../../src/engine/compare/steps.js';
import { runCall } from '../../src/engine/run/run-call.js';
import { sizeOf } from '../../src/engine/vectors/pairs.js';
import { vectorToJson } from '../../src/engine/vectors/test-vector.js';
import { vectorsOf } from '../../src/engine/vectors/vectors.js';
import { loadSource } from '../../src/host/load-source.js';
import { outcomeToJson } from '../../src/model/call.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../src/model/report.js';
import { bruteForce } from '../engine/prove/brute-force.js';
import { mutants } from '../engine/prove/trial.js';
import { ONNX_BUGS, WEBNN_BUGS } from '../support/implementation-bugs.js';

const MUTANTS = 1240;
const bounds = boundsFor(DEFAULT_MAX_RANK);
const spec = await loadSource('spec');
const generated = vectorsOf(spec, bounds);

test('the vectors expose 98% of the mutants that change an answer', () => {
  const answer = (outcome) => printExactJson(outcomeToJson(outcome).outputs ?? outcome.kind);
  const hidden = [];
  let exposed = 0;
  for (const { name, operator, original, random, seeds } of mutants(spec, spec, MUTANTS)) {
    const differs = ({ call }) => answer(runCall(spec, operator, call)) !== answer(runCall(spec, original, call));
    const sides = [operator, original].map((each) => ({ universe: spec, operator: each }));
    if (generated.vectors.some((vector) => vector.call.op === original.name && differs(vector))) exposed++;
    else if (compareSteps(...sides, bounds).differences.length > 0) hidden.push(name);
    else if ([...bruteForce(spec, operator, bounds, seeds, 100, random)].some(differs)) hidden.push(name);
  }
  console.log(`${exposed} of ${exposed + hidden.length} mutants that change an answer are exposed`);
  expect(hidden.length, hidden.join('\n')).toBeLessThanOrEqual(0.02 * (exposed + hidden.length));
});

test.each([
  ['spec', WEBNN_BUGS],
  ['examples/onnx', ONNX_BUGS],
])('the vectors of %s are few and small, and expose 85% of the bugs', async (source, bugs) => {
  const { vectors, missed } = source === 'spec' ? generated : vectorsOf(await loadSource(source), bounds);
  expect(missed).toEqual([]);
  expect(new Set(vectors.map(({ name }) => name)).size).toBe(vectors.length);
  const counts = {};
  for (const { call } of vectors) counts[call.op] = (counts[call.op] ?? 0) + 1;
  expect(Object.entries(counts).filter(([, count]) => count > 200)).toEqual([]);
  const accepted = vectors.filter(({ outcome }) => outcome.kind === 'accepted');
  expect(accepted.filter((vector) => sizeOf(vector) > 2 ** 20).map(({ name }) => name)).toEqual([]);
  const lines = accepted.map(vectorToJson);
  const hidden = bugs.filter(([op, , shows]) => !lines.some((line) => line.op === op && shows(line.args, line.expect)));
  console.log(`${source}: ${bugs.length - hidden.length} of ${bugs.length} bugs are exposed`);
  expect(hidden.length, hidden.join('\n')).toBeLessThanOrEqual(0.15 * bugs.length);
});
