import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { CHOOSE, STRETCH, WRONG_CHOOSE, WRONG_SPEC } from '../support/small-spec.js';

function baselined() {
  const folder = project(WRONG_SPEC);
  const check = (...args) => folder.run('check', '--baseline', 'known.json', ...args);
  expect(check('--update-baseline').status).toBe(0);
  return { ...folder, check, report: (...args) => JSON.parse(check('--reporter', 'json', ...args).stdout) };
}

test('a known finding does not count, and its operator is still not called passed', () => {
  const { check, report, run } = baselined();
  expect(check('--strict')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('apart from 1 in the baseline'),
  });
  expect(report()).toMatchObject({ findings: [], baselined: 1, ops: { passed: 1, failed: 1 } });
  expect(run('render', '--baseline', 'known.json').status).toBe(0);
});

test('an entry survives its lines and its file moving, and a new finding fails', () => {
  const { check, report, write, path } = baselined();
  write('spec/choose.yaml', `# A note\n\n${WRONG_CHOOSE}`);
  renameSync(path('spec/choose.yaml'), path('spec/moved.yaml'));
  expect(check('--strict').status).toBe(0);
  write('spec/stretch.yaml', STRETCH.replace('float32[7]', 'float32[6]'));
  expect(report().findings).toMatchObject([{ rule: 'example', ops: ['stretch'] }]);
});

test('a stale entry is reported at its line, until an update drops it', () => {
  const { check, report, write, read } = baselined();
  write('spec/choose.yaml', CHOOSE);
  expect(report().findings).toMatchObject([
    { rule: 'stale-baseline', severity: 'warning', file: 'known.json', line: 4 },
  ]);
  expect([check().status, check('--strict').status]).toEqual([0, 1]);
  check('--update-baseline');
  expect(JSON.parse(read('known.json'))).toEqual({ format: 1, findings: [] });
});

test("with --op, another operator's entry is neither stale nor dropped", () => {
  const { check, report, read } = baselined();
  const before = read('known.json');
  expect(report('--op', 'stretch').findings).toEqual([]);
  check('--op', 'stretch', '--update-baseline');
  expect(read('known.json')).toBe(before);
});

test('a file that fails to load can be neither excused nor make the baseline forget', () => {
  const { check, write, read } = baselined();
  const before = read('known.json');
  write('spec/choose.yaml', '[');
  expect(check('--update-baseline')).toMatchObject({ status: 1, stderr: expect.stringContaining('was not updated') });
  expect(read('known.json')).toBe(before);
});

test('a missing baseline says how to write one, and another file is never overwritten', () => {
  const { run, read } = project({ ...WRONG_SPEC, 'package.json': '{}' });
  expect(run('check', '--baseline', 'none.json')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--update-baseline'),
  });
  expect(run('check', '--baseline', 'package.json', '--update-baseline').status).toBe(2);
  expect(read('package.json')).toBe('{}');
});

test('an update rewrites an entry whose text has changed', () => {
  const { check, write, read } = baselined();
  write('spec/choose.yaml', WRONG_CHOOSE.replace('left.rank, right.rank', 'right.rank, left.rank'));
  check('--update-baseline');
  expect(JSON.parse(read('known.json')).findings).toMatchObject([{ text: 'max(right.rank, left.rank)' }]);
});
