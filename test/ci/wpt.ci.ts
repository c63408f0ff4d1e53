import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { loadSource } from '../../src/host/load-source.js';
import { project } from '../support/cli.js';
import { sharedPath } from '../support/shared-data.js';
import { runTests, withStatus } from '../support/testharness.js';

const reshaped = (answer, change) =>
  answer.outputs ? { outputs: answer.outputs.map((output) => ({ ...output, ...change(output) })) } : answer;

/** Each bug changes the answer that the steps give for one operator. */
const BUGS = {
  gather: (answer, { args }) => reshaped(answer, () => ({ dataType: args.indices.dataType })),
  where: (answer, { args }) => reshaped(answer, () => ({ shape: args.trueValue.shape })),
  split: (answer) => (answer.outputs ? { outputs: answer.outputs.slice(0, 1) } : answer),
  softmax: (answer, { args }) => (args.axis === args.input.shape.length ? { outputs: [args.input] } : answer),
  conv2d: (answer, { args }) => (args.bias ? { rejected: 'There is a bias.' } : answer),
  concat: (answer) => (answer.rejected ? { invalid: 'This is not a TypeError.' } : answer),
};

test.each([
  ['definitions', resolve('spec')],
  ['the document', sharedPath('data/webnn/index.bs')],
])('the tests from %s pass against the steps, and fail against each planted bug', async (_, source) => {
  const { run, path } = project();
  const { status, stderr } = run('vectors', source, '--format', 'wpt', '--out', 'tests');
  expect(status).toBe(0);
  const spec = await loadSource(source);
  const results = await runTests(path('tests'), spec);
  expect(results.filter(({ status }) => status !== 'pass')).toEqual([]);
  expect(stderr).toContain(`with ${results.length} calls.`);
  expect(results.length).toBeGreaterThan(1000);

  for (const [op, alter] of Object.entries(BUGS)) {
    expect(withStatus(await runTests(path('tests'), spec, { ops: [op], alter }), 'fail'), op).not.toEqual([]);
  }

  const limits = JSON.parse(readFileSync(sharedPath('data/chromium/limits.json'), 'utf8'));
  const limited = await runTests(path('tests'), spec, { limits, ops: ['add', 'cast', 'gru'] });
  expect(new Set(limited.map(({ status }) => status))).toEqual(new Set(['pass', 'skipped']));
});

test('the calls from web-platform-tests agree with the definitions, and leave something untested', () => {
  const { status, stdout } = project().run(
    'vectors',
    resolve('spec'),
    '--coverage',
    sharedPath('data/wpt/cases.jsonl'),
  );
  expect(status).toBe(0);
  expect(stdout).toContain('untested  argMin: a call that this rejects');
  expect(stdout).not.toContain('found no such call');
  expect(stdout).toContain('Counted 3326 calls.');
});
