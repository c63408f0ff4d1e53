import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { DOCUMENT } from '../support/document.js';
import { output, proseDocument, THROW } from '../support/prose.js';
import { SPEC, STRETCH } from '../support/small-spec.js';

test('a document and its includes give the same report with CR line ends', () => {
  const [first, second] = ['1. Let |size| be 8 / |lost|.', `1. Let |spare| be 2.\n${output('« |size| »')}`];
  const files = {
    'index.bs': proseDocument(`${first}\n<pre class=include>\npath: more.bs\n</pre>`),
    'more.bs': second,
  };
  const [lf, cr] = ['\n', '\r'].map((end) =>
    project(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replaceAll('\n', end)]))).run(
      'check',
      'index.bs',
    ),
  );
  expect(lf.stdout).toMatch(/index\.bs:\d+:\d+ {2}error {2}unknown-name/);
  expect(cr).toEqual(lf);
});

test.each(['text', 'json', 'github'])('a flood of findings gives a short %s report', (reporter) => {
  const { run } = project({ 'index.bs': `${DOCUMENT}\n${'[= a\n\n'.repeat(5000)}` });
  const { status, stdout } = run('check', 'index.bs', '--reporter', reporter);
  expect(status).toBe(1);
  expect(stdout).toContain('4980 more findings of this rule are not shown.');
  expect(stdout.length).toBeLessThan(20_000);
});

test('the summary names a definition that was skipped', () => {
  const { run } = project({ ...SPEC, 'spec/x.orig.yaml': STRETCH });
  expect(run('check').stdout).toContain('Skipped as hidden or a backup: `spec/x.orig.yaml`.');
  expect(JSON.parse(run('check', '--reporter', 'json').stdout).skipped).toEqual(['spec/x.orig.yaml']);
});

test('nothing is reported as skipped in a folder that init has just written', () => {
  const { run } = project();
  run('init');
  expect(run('check')).toMatchObject({ status: 0, stdout: expect.not.stringContaining('Skipped') });
});

const UNUSED = '1. Let |spare| be 2.\n1. Let |idle| be 3.\n';
const CHECKS = `1. If |input|'s [=MLOperand/dataType=] is "uint8", or its [=MLOperand/rank=] is not in the range 1 to 3, inclusive, then ${THROW}.
1. If |options|.{{FoldOptions/extra}} [=map/exists=]:
    1. If its [=MLOperand/dataType=] is not |input|'s [=MLOperand/dataType=], or its [=MLOperand/rank=] is not 1, then ${THROW}.
`;
const WARNINGS = { 'index.bs': proseDocument(`${CHECKS}${UNUSED}${output('« 1 »', '"float32"')}`) };
const MIXED = { 'index.bs': `${WARNINGS['index.bs']}\n{{FoldOptions/lost}}\n` };

test.each([
  ['text', /^index\.bs:\d+:\d+ {2}(\w+)/gm],
  ['github', /^::(\w+)/gm],
])('the %s report starts with the errors, and ends with a count for each rule', (reporter, head) => {
  const { stdout } = project(MIXED).run('check', 'index.bs', '--reporter', reporter);
  expect([...stdout.matchAll(head)].map(([, severity]) => severity)).toEqual(['error', 'warning', 'warning']);
  expect(stdout).toMatch(/\nBy rule:\n {2}signature {8}1 error\n {2}unused-variable {2}2 warnings\n$/);
});

test('JSON keeps the order of the source, and --quiet leaves its errors', () => {
  const { run } = project(MIXED);
  const severities = (...flags) =>
    JSON.parse(run('check', 'index.bs', '--reporter', 'json', ...flags).stdout).findings.map((each) => each.severity);
  expect(severities()).toEqual(['warning', 'warning', 'error']);
  expect(severities('--quiet')).toEqual(['error']);
});

test('--quiet changes neither the exit status nor what a baseline records', () => {
  const { run, read } = project(WARNINGS);
  const { status, stdout } = run('check', 'index.bs', '--quiet');
  expect([status, stdout]).toEqual([0, expect.stringContaining('No errors.')]);
  expect(stdout).not.toMatch(/warning|unused/);
  expect(run('check', 'index.bs', '--quiet', '--strict')).toMatchObject({
    status: 1,
    stderr: '--strict also fails on warnings, which --quiet hides.\n',
  });
  run('check', 'index.bs', '--quiet', '--baseline', 'known.json', '--update-baseline');
  expect(read('known.json')).toContain('unused-variable');
});

test('a source that cannot be read gets an annotation', () => {
  const { status, stdout } = project().run('check', 'lost.bs', '--reporter', 'github');
  expect(status).toBe(2);
  expect(stdout).toMatch(/^::error file=lost\.bs,line=1,.*title=not-checked::lost\.bs: there is no such file/);
});
