import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { draftedDocument, NEW_OPERATOR, roundTrips, withNewOperator } from '../support/drafts.js';
import { sharedPath } from '../support/shared-data.js';

const data = (name) => readFileSync(sharedPath('data', name), 'utf8');
const LONG = { timeout: 600_000 };

test.each([
  ['spec', 95],
  ['examples/tensor-ir', 6],
])('the drafted document of %s passes, and has no difference from its definitions', LONG, (source, count) => {
  const folder = draftedDocument(source);
  for (const args of [['draft.bs'], [resolve(source), '--against', 'draft.bs']]) {
    const { status, stdout } = folder.run('check', ...args, '--strict', '--complete');
    expect(stdout).toContain(`${count} of ${count} operators passed. No findings.`);
    expect(status).toBe(0);
  }
});

test('the drafted document answers every call of web-platform-tests', LONG, () => {
  const input = data('wpt/cases.jsonl');
  const { stdout } = draftedDocument('spec').runWith({ input }, 'infer', '--jsonl', '--spec', 'draft.bs');
  const parse = (text) =>
    text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const answers = parse(stdout).map(({ outputs, rejected }) => (rejected === undefined ? outputs : 'error'));
  expect(answers).toHaveLength(3326);
  expect(answers).toEqual(parse(input).map((call) => call.expect));
});

test("a new operator's section, pasted into the real document, passes there and adds no finding", LONG, () => {
  const original = data('webnn/index.bs');
  const folder = project({ 'index.bs': original });
  const check = (file) => JSON.parse(folder.run('check', file, '--reporter', 'json').stdout);
  folder.write('new.bs', withNewOperator(folder, original));
  const [before, after] = [check('index.bs'), check('new.bs')];
  expect(after.operators.find(({ op }) => op === NEW_OPERATOR)).toMatchObject({ verdict: 'passed' });
  // The document's index of operators already lacks three, and that warning now names a fourth.
  const naming = after.findings.filter(({ ops }) => ops.includes(NEW_OPERATOR));
  expect(naming.map(({ rule, ops }) => [rule, ops.length])).toEqual([['doc-missing', 4]]);
  expect(after.findings.map(({ rule }) => rule)).toEqual(before.findings.map(({ rule }) => rule));
  const compared = folder.run('check', 'spec', '--against', 'new.bs', '--op', NEW_OPERATOR, '--complete');
  expect(compared.stdout).toContain('1 of 1 operator passed');
});

test(
  'eight new sections of varied kinds, pasted into the real document, pass there and match their definitions',
  LONG,
  () => {
    const spec = resolve('test/fixtures/new-operators');
    const ops = 'depthToSpace topK oneHot attention groupNormalization stack bitwiseAnd bitwiseOr splitBlocks'.split(
      ' ',
    );
    const folder = project();
    const { stdout } = folder.run('draft', ...ops, '--spec', spec);
    folder.write(
      'new.bs',
      data('webnn/index.bs').replace(/^### relu ###/m, (heading) => `${stdout}\n${heading}`),
    );
    const only = ops.flatMap((op) => ['--op', op]);
    for (const args of [['new.bs'], [spec, '--against', 'new.bs']]) {
      expect(folder.run('check', ...args, ...only).stdout).toContain('9 of 9 operators passed');
    }
  },
);

test('random definitions answer calls as their drafts do', LONG, () => {
  const { counts, failures } = roundTrips(400, 30);
  expect(failures).toEqual([]);
  expect(Math.min(counts.accepted, counts.rejected)).toBeGreaterThan(2000);
});
