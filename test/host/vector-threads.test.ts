import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { receiveMessageOnPort } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { printExactJson } from '../../src/base/exact-json.js';
import { vectorToJson } from '../../src/engine/vectors/test-vector.js';
import { vectorsOf } from '../../src/engine/vectors/vectors.js';
import { loadSource } from '../../src/host/load-source.js';
import { RecordingDisk, received, startWorker } from '../../src/host/vector-threads.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../src/model/report.js';
import { project } from '../support/cli.js';

const bounds = boundsFor(DEFAULT_MAX_RANK);

const definition = (op, parts, steps) => `${op}
inputs:
  x: {types: any, ranks: N}
${parts}
outputs:
  output: {types: same as x, ranks: N}
steps: |
  ${steps.join('\n  ')}
`;

const FILES = {
  'spec/optable.yaml': 'format: 1\ndataTypes: [float32, int64]\n',
  'spec/large.yaml': definition('op: large', 'attributes:\n  n: {type: int64}', [
    'require n == 9223372036854775807',
    'return x',
  ]),
  'spec/scale.yaml': definition('op: [grow, shrink]\nid: scale', 'attributes:\n  by: {type: float}', [
    'require 0 < by and by < 1',
    'return x',
  ]),
  'spec/sized.yaml': definition('op: sized', '  sizes: {constant: true, types: [int64], ranks: 1}', [
    'require size(sizes.value) == x.rank',
    'return x',
  ]),
  'spec/faulty.yaml': definition('op: faulty', '', ['require (if x.rank == 1 then x.shape[3] else 1) > 0', 'return x']),
};

const linesOf = ({ vectors }) => vectors.map((vector) => `${printExactJson(vectorToJson(vector))}\n`).join('');

test('workers select the calls that the main thread selects, from the texts that it read', async () => {
  const folder = project(FILES);
  const [source, disk] = [folder.path('spec'), new RecordingDisk()];
  const spec = await loadSource(source, { disk });
  writeFileSync(folder.path('spec/large.yaml'), 'not: a definition');
  const posted = new Map();
  for (const index of [0, 1]) {
    const { inbox, worker } = startWorker({ source, texts: disk.texts, bounds }, index, 2);
    await once(worker, 'exit');
    for (let got = receiveMessageOnPort(inbox); got; got = receiveMessageOnPort(inbox))
      posted.set(got.message.op, received(got.message.selection));
  }
  expect([...posted.keys()].sort()).toEqual(['faulty', 'grow', 'large', 'sized']);

  const plain = vectorsOf(spec, bounds);
  expect(plain.missed).not.toEqual([]);
  expect(vectorsOf(spec, bounds, (op) => posted.get(op))).toEqual(plain);
});

test('the command prints the same calls as one thread gives', async () => {
  const source = `${import.meta.dirname}/../../spec`;
  expect(project({}).run('vectors', source).stdout).toBe(linesOf(vectorsOf(await loadSource(source), bounds)));
});
