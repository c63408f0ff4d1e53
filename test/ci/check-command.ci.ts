import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { CHOOSE, CONFIG, SPEC, STRETCH, WRONG_CHOOSE, WRONG_SPEC } from '../support/small-spec.js';

const json = ({ stdout }) => JSON.parse(stdout);

test('a pass prints its verdict and bounds', () => {
  const { status, stdout } = project(SPEC).run('check', '--max-rank', '7');
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/^2 of 2 operators passed. No findings.\nAll ranks: 2 passed for any ranks,/),
  ]);
});

test('a finding shows its place, cell, call and step', () => {
  const { status, stdout } = project(WRONG_SPEC).run('check');
  expect(status).toBe(1);
  expect(stdout.split('\n').slice(0, 10)).toEqual([
    'spec/choose.yaml:16:12  error  output-rank',
    '  The table gives output rank 0, but the steps give rank 1.',
    '  16 |     ranks: max(left.rank, right.rank)',
    '     |            ^^^^^^^^^^^^^^^^^^^^^^^^^^',
    '  call:   choose(uint8[1], float32[], float32[]) gives float32[1]',
    '  cause:  spec/choose.yaml:18:3',
    '  steps:  spec/choose.yaml:19:3',
    '  try:    If the steps are right, the cell is `max(mask.rank, left.rank, right.rank)`',
    '',
    '1 of 2 operators passed, 1 failed. 1 error.',
  ]);
});

test('the JSON report holds a call that infer answers', () => {
  const { run, runWith } = project(WRONG_SPEC);
  const report = json(run('check', '--reporter', 'json'));
  expect(report).toMatchObject({
    findings: [
      {
        rule: 'output-rank',
        file: 'spec/choose.yaml',
        line: 16,
        column: 12,
        endLine: 16,
        endColumn: 38,
        ops: ['choose'],
        operand: 'output',
      },
    ],
    operators: [
      { op: 'choose', verdict: 'failed', ranks: 6 },
      { op: 'stretch', verdict: 'passed' },
    ],
    ops: { total: 2, passed: 1, failed: 1, undecided: 0, unread: 0 },
    steps: { total: 5, read: 5, ignored: 0 },
  });
  const answer = runWith({ input: JSON.stringify(report.findings[0].call) }, 'infer', '--jsonl');
  expect(json(answer)).toEqual({ outputs: [{ dataType: 'float32', shape: [1] }] });
});

test('GitHub annotations escape their properties and their message', () => {
  const { stdout } = project({ 'a,b:c%/optable.yaml': CONFIG, 'a,b:c%/choose.yaml': WRONG_CHOOSE }).run(
    'check',
    'a,b:c%',
    '--reporter',
    'github',
  );
  expect(stdout.split('\n')[0]).toBe(
    '::error file=a%2Cb%3Ac%25/choose.yaml,line=16,col=12,endColumn=37,title=output-rank::' +
      'The table gives output rank 0, but the steps give rank 1.' +
      '%0Acall:   choose(uint8[1], float32[], float32[]) gives float32[1]%0Acause:  a,b:c%25/choose.yaml:18:3%0Asteps:  a,b:c%25/choose.yaml:19:3' +
      '%0Atry:    If the steps are right, the cell is `max(mask.rank, left.rank, right.rank)`',
  );
});

test('--op checks only what it names, and suggests a near name', () => {
  const { run } = project(WRONG_SPEC);
  expect(json(run('check', '--op', 'stretch', '--reporter', 'json'))).toMatchObject({
    findings: [],
    ops: { total: 1 },
  });
  expect(run('check', '--op', 'stretch', '--op', 'choose').status).toBe(1);
  expect(run('check', '--op', 'strech')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean `stretch`?'),
  });
});

test("--op reports the broken file that holds the operator, rather than the operator's absence", () => {
  const { status, stdout } = project({ ...SPEC, 'spec/choose.yaml': `${CHOOSE}\t[` }).run('check', '--op', 'choose');
  expect([status, stdout]).toEqual([1, expect.stringContaining('spec/choose.yaml:')]);
});

test('a warning fails only with --strict', () => {
  const { run } = project({ ...SPEC, 'spec/stretch.yaml': STRETCH.replace(/summary.*\n/, '') });
  expect([run('check').status, run('check', '--strict').status]).toEqual([0, 1]);
});

test('a hint shows only with --hints, and never fails', () => {
  const { run } = project({ ...SPEC, 'spec/stretch.yaml': STRETCH.replace('ranks: 1\nsteps', 'ranks: N\nsteps') });
  expect(run('check').stdout).not.toContain('loose-cell');
  expect(run('check', '--hints', '--strict')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('hint  loose-cell'),
  });
});

test.each([
  ['no source', {}, 'spec', 2, /no such file or folder/],
  ['no optable.yaml', { 'spec/a.yaml': '' }, 'spec', 2, /holds no optable.yaml/],
  ['one definition', SPEC, 'spec/choose.yaml', 2, /Name the folder/],
  [
    'a missing document',
    { 'spec/optable.yaml': `${CONFIG}document: gone.bs\n` },
    'spec',
    2,
    /gone.bs, which doesn't exist/,
  ],
  ['a file past the limit', { ...SPEC, 'spec/big.yaml': '#'.repeat(2 ** 21) }, 'spec', 2, /limit of 1 MiB/],
  ['a binary file', { 'a.png': Buffer.from([0x89, 0x50, 0xff]) }, 'a.png', 2, /not valid UTF-8/],
  ['no specification', { 'a.bs': 'Dear diary' }, 'a.bs', 1, /./],
  ['invalid YAML', { ...SPEC, 'spec/optable.yaml': '[' }, 'spec', 1, /./],
])('with %s, the JSON report is one object with an error', (_what, files, source, status, message) => {
  const result = project(files).run('check', source, '--reporter', 'json');
  expect(result.status).toBe(status);
  expect(json(result).findings[0]).toMatchObject({
    severity: 'error',
    line: 1,
    message: expect.stringMatching(message),
  });
  expect(json(result).ops.passed).toBe(0);
});

test('a cycle of symbolic links is refused', () => {
  const { run, path } = project(SPEC);
  symlinkSync('.', path('spec/loop'));
  expect(run('check')).toMatchObject({ status: 2, stderr: expect.stringMatching(/spec\/loop: .*cycle/) });
});

test.each([
  ['CRLF and a byte order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['UTF-16BE and no final newline', (text) => Buffer.from(`\uFEFF${text.trimEnd()}`, 'utf16le').swap16()],
  ['trailing spaces', (text) => text.replaceAll('\n', '  \n')],
])('files saved with %s give the same report', (_how, save) => {
  const saved = Object.fromEntries(Object.entries(WRONG_SPEC).map(([name, text]) => [name, save(text)]));
  expect(project(saved).run('check')).toEqual(project(WRONG_SPEC).run('check'));
});

test('a path may hold spaces and accents, and strays are ignored', () => {
  const strays = ['node_modules/x/a.yaml', '.old/a.yaml', 'a b.yml~'].map((name) => [`mes défs/${name}`, CHOOSE]);
  const files = {
    'mes défs/optable.yaml': CONFIG,
    'mes défs/à b/a b.yml': WRONG_CHOOSE,
    ...Object.fromEntries(strays),
  };
  const { findings } = json(project(files).run('check', 'mes défs', '--reporter', 'json'));
  expect(findings).toMatchObject([{ file: 'mes défs/à b/a b.yml', line: 16 }]);
});

test('the report is the same in another locale', () => {
  const { runWith } = project(WRONG_SPEC);
  const [turkish, plain] = ['tr_TR.UTF-8', 'C'].map((LC_ALL) => runWith({ env: { LC_ALL } }, 'check'));
  expect(turkish).toEqual(plain);
});

test('the report offers --fix where it would help', () => {
  const { run } = project({ ...SPEC, 'spec/stretch.yaml': STRETCH.replace('floor(', 'Floor(') });
  expect(run('check').stdout).toContain('`check --fix` tries the fix of 1 finding,');
  expect(run('check', '--fix')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/stretch\.yaml:\d+:\d+ {2}unknown-name {2}`Floor` is now `floor`\nFixed 1 finding/),
  });
});
