import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { remember } from '../../src/base/collections.js';
import { loadSource } from '../../src/host/load-source.js';
import { readCall } from '../../src/workspace/infer.js';
import { replayOf } from '../support/constraints.js';
import { sharedPath } from '../support/shared-data.js';

test.each([
  ['spec', 'wpt'],
  [sharedPath('data/webnn/index.bs'), 'wpt'],
  ['examples/onnx', 'onnx'],
])('the constraints of %s reject exactly the calls that its steps do', { timeout: 120_000 }, async (source, data) => {
  const spec = await loadSource(source);
  const replays = new Map();
  const lines = readFileSync(sharedPath(`data/${data}/cases.jsonl`), 'utf8')
    .trim()
    .split('\n');
  const results = lines.map((line) => {
    const { operator, call } = readCall(spec, JSON.parse(line));
    return operator?.algorithm ? remember(replays, operator, () => replayOf(spec, operator))(call) : 'skipped';
  });
  expect(lines.filter((_, at) => results[at] === 'differs')).toEqual([]);
  expect(results.filter((result) => result === 'agrees: rejected').length).toBeGreaterThan(100);
});
