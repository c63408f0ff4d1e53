import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { DOCUMENT } from '../support/document.js';
import { output, proseDocument } from '../support/prose.js';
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
