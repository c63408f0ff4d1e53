import { expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { Workspace } from '../../src/workspace/workspace.js';
import { edited } from '../support/document.js';
import { DOCUMENT, INCLUDED } from '../support/edited-sources.js';

// A span that follows edits has accessors, which `toEqual` would not compare.
const isSpan = (value) => value?.file !== undefined && 'end' in value;
expect.addEqualityTesters([
  (a, b) =>
    isSpan(a) && isSpan(b) ? a.file.text === b.file.text && a.start === b.start && a.end === b.end : undefined,
]);

const TEXT = DOCUMENT.replace(/<pre class=include>[^<]*<\/pre>/, INCLUDED);
const ALL = ['lift', 'raise', 'keep'];

async function check(workspace, text, ops) {
  const spec = await workspace.readDocument({ path: 'index.bs', text }, { ops });
  return { spec, report: await workspace.check(spec, { ops }) };
}

test.each([
  ['running text', 'Some text stands', 'Some more text stands', []],
  ['a step', '"raise" operation', '"rise" operation', ['raise']],
  ['a cell', '2 to N', '3 to N', ['lift']],
  ['WebIDL', 'keepOptions : BaseOptions { unsigned long', 'keepOptions : BaseOptions { long', ['keep']],
  ['a member that all inherit', 'USVString label', 'USVString name', ALL],
  ['a shared algorithm', 'Append=] 1 to', 'Append=] 0 to', ['lift', 'raise']],
  ['a definition of one sentence', "'s [=list/size=].", "'s [=list/size=] + 1.", ALL],
  ['the data types', '"int32" }', '"int32", "int8" }', ALL],
  ['a macro', 'REFUSE ', 'REFUSED ', ALL],
])('an edit of %s redoes only what rests on it, and gives what a new workspace gives', async (_, from, to, redone) => {
  const workspace = new Workspace({ followsEdits: true });
  const before = await check(workspace, TEXT);
  const text = edited(from, to, TEXT);
  const after = await check(workspace, text);
  expect(ALL.filter((op) => after.spec.operators.get(op) !== before.spec.operators.get(op))).toEqual(redone);
  const fresh = await check(new Workspace(), text);
  expect(after.spec.operators).toEqual(fresh.spec.operators);
  expect(after.report).toEqual(fresh.report);
});

test.each([/To <dfn/, /The <dfn/, /\n<\/details>/])('stray text that is typed at %s is noticed', async (place) => {
  const workspace = new Workspace({ followsEdits: true });
  await check(workspace, TEXT);
  const text = TEXT.replace(place, '\n\nScalars are rejected.\n\n$&');
  const { report } = await check(workspace, text);
  expect(report.findings.map(({ rule }) => rule)).toContain('unread-step');
  expect(report).toEqual((await check(new Workspace(), text)).report);
});

test('by default, what was given out for an older text stays true of that text', async () => {
  const workspace = new Workspace();
  const { span } = (await check(workspace, TEXT)).spec.operators.get('keep');
  const { text } = span.file;
  await check(workspace, `More.\n\n${TEXT}`);
  expect([span.file.text, textOf(span)]).toEqual([text, 'keep']);
});

test('a finding that operators share is the same for one of them as for all', async () => {
  const text = edited('Append=] 1 to |longer|', 'Append=] 1 to |lnoger|', TEXT);
  const { report } = await check(new Workspace(), text, ['raise']);
  expect(report.findings.map(({ ops }) => ops)).toEqual([['lift', 'raise']]);
  expect(report.findings).toEqual((await check(new Workspace(), text)).report.findings);
});

test("what another operator's table says of one is found for that one", async () => {
  const caption = '<caption>For {{MLGraphBuilder/lift()}} and {{MLGraphBuilder/keep()}}</caption>';
  const text = edited('lift(input, options)">', `lift(input, options)">${caption}`, TEXT);
  const { report } = await check(new Workspace(), text, ['keep']);
  expect(report.findings.map(({ rule }) => rule)).toEqual(['signature']);
});

test("a finding's related place in the WebIDL is right after an edit next to it", async () => {
  const workspace = new Workspace({ followsEdits: true });
  const text = edited('MLOperand keep(', 'sequence<MLOperand> keep(', TEXT);
  await check(workspace, text);
  const spaced = edited('> keep(', '>  keep(', text);
  const { findings } = (await check(workspace, spaced)).report;
  const related = findings
    .flatMap((finding) => finding.related ?? [])
    .filter(({ message }) => message === 'the WebIDL');
  expect(related.map(({ span }) => textOf(span))).toEqual(['keep']);
});

test('an edit of an enum redoes only the operators whose steps name its values', async () => {
  const declared = edited('enum MLOperandDataType', 'enum Mode { "up", "down" };\nenum MLOperandDataType', TEXT);
  const step = '1. If {{Mode/"down"}} is {{Mode/"up"}}, then [=exception/throw=] a {{TypeError}}.';
  const text = declared.replace(/(?<=<dfn[^>]*>keep\([\s\S]*?\n)( *)(?=1\. )/, `$1${step}\n$1`);
  const workspace = new Workspace({ followsEdits: true });
  const before = await check(workspace, text);
  const renamed = edited('"up", "down"', '"up", "dawn"', text);
  const after = await check(workspace, renamed);
  expect(ALL.filter((op) => after.spec.operators.get(op) !== before.spec.operators.get(op))).toEqual(['keep']);
  expect(after.report.findings.map(({ rule }) => rule)).toContain('unknown-name');
  expect(after.report).toEqual((await check(new Workspace(), renamed)).report);
});
