import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { SPEC, WRONG_SPEC } from '../support/small-spec.js';

const COMMANDS = ['check', 'render', 'sync', 'import', 'infer', 'diff', 'vectors', 'init'];

test.each(COMMANDS)('%s --help has an example', (command) => {
  const { status, stdout } = project().run(command, '--help');
  expect([status, stdout]).toEqual([0, expect.stringMatching(new RegExp(`Examples?:\n  optable ${command}`))]);
});

test.each([
  ['', /Usage: optable/],
  ['chek', /Did you mean check/],
  ['check --strikt', /Did you mean --strict/],
  ['check a b', /too many arguments/],
  ['check --max-rank six', /whole number/],
  ['check --max-rank 1000', /from 0 to 32/],
  ['check --reporter xml', /text, json, github/],
  ['check --update-baseline', /needs --baseline/],
  ['render --format pdf', /html, bikeshed, markdown, json/],
  ['render --watch --check', /Give one of them/],
  ['draft', /name the operators/],
  ['draft add --document', /name the operators/],
  ['render --templates none', /no such file or folder/],
  ['infer', /Give a call/],
  ['infer --jsonl --trace', /takes neither/],
])('`optable %s` is wrong usage', (line, message) => {
  const { run, snapshot } = project(SPEC);
  expect(run(...line.split(' ').filter(Boolean))).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
  expect(snapshot()).toEqual(SPEC);
});

test('a closed pipe is quiet, and keeps the exit status', async () => {
  const { child, output, ended } = project(WRONG_SPEC).start('check');
  child.stdout.destroy();
  expect([await ended, output.stderr]).toEqual([[1, null], '']);
});

test('init starts a folder that passes and renders, with schemas where its files point', () => {
  const { run, snapshot, read } = project();
  expect(run('init').status).toBe(0);
  const definitions = Object.entries(snapshot()).filter(([name]) => name.endsWith('.yaml'));
  expect(definitions).toHaveLength(2);
  for (const [name, text] of definitions) {
    const [, schema] = /^# yaml-language-server: \$schema=(.+)/.exec(text);
    expect(JSON.parse(read(join(dirname(name), schema)))).toHaveProperty('$schema');
  }
  expect(run('check', '--strict', '--spelling').stdout).toMatch(/^1 of 1 operator passed. No findings/);
  expect(run('render').status).toBe(0);
});

test('init overwrites nothing', () => {
  const { run, snapshot } = project(SPEC);
  expect(run('init')).toMatchObject({ status: 2, stderr: expect.stringContaining('exists already') });
  expect(snapshot()).toEqual(SPEC);
});
