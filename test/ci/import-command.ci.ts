import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { DOCUMENT, edited, N, SCAN_TABLE } from '../support/document.js';

const algorithm = (header, steps) => `
<div algorithm>
    The <dfn method for=Net>${header}</dfn> method steps are:
${steps.map((step) => `    1. ${step}`).join('\n')}
</div>
`;
const REJECT = 'then [=exception/throw=] a {{TypeError}}.';
const allowed = (name, id) => [
  `If |${name}|'s [=Value/dataType=] is not one of its [=/allowed data types=] (according to [this table](#${id})), ${REJECT}`,
];
const mixSteps = (op) =>
  algorithm(`${op}(|left|, |right|, |options|)`, [
    ...allowed('right', 'limits-mix'),
    "Let |shape| be the result of [=bidirectionally broadcasting=] |left|'s [=Value/shape=] and |right|'s [=Value/shape=].",
    `If |shape| is failure, ${REJECT}`,
    "Let |desc| be the result of [=creating a ValueDescriptor=] given |left|'s [=Value/dataType=] and |shape|.",
    'Return the result of [=creating a Value=] given [=this=] and |desc|.',
  ]);
/** The steps of `scan` leave `firstState` unchecked, and set a variable that nothing reads. */
const SCAN_STEPS = algorithm('scan(|source|, |axis|, |options|)', [
  ...allowed('source', 'limits-scan'),
  `If |axis| is greater than or equal to |source|'s [=Value/rank=], ${REJECT}`,
  'Let |unused| be 1.',
  'If |options|.{{ScanOptions/keepLast}} is true, then return « |source|, |source| ».',
  'Return « |source| ».',
]);
const LAST_RANKS = '<td>1</td>\n    <td>1</td>\n  </tr>\n</table>';
/** A document whose tables are true of its steps. */
const TRUE = [
  edited(LAST_RANKS, LAST_RANKS.replace('1', `1 to ${N}`).replace('>1<', '>1 to 3<')),
  ...['mix', 'blend'].map(mixSteps),
  SCAN_STEPS,
].join('');
const MAXIMUM = "maximum of {{left}}'s [=Value/rank=] and {{right}}'s [=Value/rank=]";

function imported(text) {
  const folder = project({ 'index.bs': text });
  const result = folder.run('import', 'index.bs', '--out', 'spec');
  const change = (name, from, to) => folder.write(name, edited(from, to, folder.read(name)));
  const findings = () => JSON.parse(folder.run('check', '--reporter', 'json').stdout).findings;
  return { ...folder, result, change, findings };
}

test('writes definitions that state the tables and no more', () => {
  const { result, read, run } = imported(DOCUMENT);
  expect(result).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('2 tables') });
  expect(read('spec/optable.yaml')).toContain(
    'title: Little Nets\ndocument: ../index.bs\ndataTypes: [f32, i8, u8]\ntypeSets:\n  requiredF32AndI8: [f32, i8]\nidPrefix: limits-\n',
  );
  expect(read('spec/ops/mix.yaml')).toBe(`# yaml-language-server: $schema=../.schema/table.json
op: [mix, blend]
id: limits-mix
options: Options
inputs:
  left:
    types: any
    ranks: N
    required: {types: requiredF32AndI8, ranks: 0 to 4}
  right:
    types: same as left
    ranks: N
    required: {types: requiredF32AndI8, ranks: 0 to 4}
outputs:
  output:
    types: same as left
    ranks: max(left.rank, right.rank)
    required: {types: requiredF32AndI8, ranks: 0 to 4}
`);
  expect(run('diff', 'index.bs', 'spec').stdout).toBe('No cell changed.\n');
});

test("an editor's first hour: import, check, correct the named cell, baseline the rest, sync", () => {
  const { run, read, change, findings } = imported(edited(MAXIMUM, '[=/same rank as|same as=] {{left}}', TRUE));
  const inMix = () => findings().filter(({ file }) => file === 'spec/ops/mix.yaml');
  expect(inMix()).toMatchObject([{ rule: 'output-rank', ops: ['mix', 'blend'] }]);
  expect(run('sync', 'index.bs').status).toBe(1);

  change('spec/ops/mix.yaml', 'ranks: same as left', 'ranks: max(left.rank, right.rank)');
  expect(inMix()).toEqual([]);
  expect(new Set(findings().map(({ rule }) => rule))).toEqual(new Set(['unenforced', 'unused-variable']));
  expect(run('check', '--baseline', 'known.json', '--update-baseline').status).toBe(0);
  expect(run('sync', 'index.bs', '--baseline', 'known.json').status).toBe(0);
  expect(read('index.bs')).toBe(TRUE);
  expect(run('check', '--baseline', 'known.json', '--strict').status).toBe(0);
});

test("the document's steps run with the definition's cells", () => {
  const { run, change } = imported(TRUE);
  expect(run('infer', 'scan(i8[2], axis=0)').stdout).not.toBe('i8[2]\n');
  change('spec/ops/scan.yaml', 'types: [f32]', 'types: [f32, i8]');
  expect(run('infer', 'scan(i8[2], axis=0)').stdout).toBe('i8[2]\n');
});

test.each([
  ['scan', 'default: hold', 'default: wrap', 'signature', 'with the default "hold" in the document'],
  ['scan', '  decay:', '  delay:', 'signature', 'Did you mean `decay`?'],
  ['scan', / {2}firstState:\n( {4}.*\n)+/, '', 'signature', 'the operand `firstState`, which is missing here'],
  ['scan', 'op: scan', 'op: scam', 'unknown-name', 'Did you mean `scan`?'],
])('a definition that parts from the WebIDL is an error: %s %s', (op, from, to, rule, message) => {
  const { read, write, findings } = imported(TRUE);
  const file = `spec/ops/${op}.yaml`;
  write(file, read(file).replace(from, to));
  expect(findings().filter((finding) => finding.rule === rule)).toMatchObject([
    { file, message: expect.stringContaining(message) },
  ]);
});

test('definitions that name a file which is no specification stop sync', () => {
  const { run, write, findings } = imported(TRUE);
  write('other.bs', TRUE);
  write('index.bs', 'Moved.');
  expect(findings()).toContainEqual(
    expect.objectContaining({ rule: 'not-a-specification', file: 'spec/optable.yaml' }),
  );
  expect(run('sync', 'other.bs').status).toBe(1);
});

test("a draft's unreadable cell and missing row are named, and imported as unchecked", () => {
  const draft = edited(`1 to ${N}`, '2 or more: see #3').replace(/ {2}<tr>\n {4}<td>\{\{right.*?<\/tr>\n/s, '');
  const { result, read, run } = imported(draft);
  expect(result.status).toBe(0);
  expect(result.stderr).toMatch(/cannot be read as ranks/);
  expect(result.stderr).toMatch(/no row for the operand `right`/);
  expect(read('spec/ops/scan.yaml')).toContain('unchecked: "2 or more: see #3"');
  expect(run('diff', 'index.bs', 'spec').stdout).toMatch(/^mix, blend: right, row: added\n.*\n\n1 change/);
});

test('names what it leaves out', () => {
  const { result } = imported(edited('blend(Value left, Value right,', 'blend(Value left,', edited(SCAN_TABLE, '')));
  expect(result.stderr).toContain('take different arguments');
  expect(result.stderr).toContain('scan() has no table to import');
});

test('never overwrites a file, and then writes none', () => {
  const { run, snapshot } = project({ 'index.bs': DOCUMENT, 'spec/ops/scan.yaml': 'mine' });
  expect(run('import', 'index.bs', '--out', 'spec')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('exists already'),
  });
  expect(snapshot('spec')).toEqual({ 'ops/scan.yaml': 'mine' });
});

test('refuses a file that is not a specification', () => {
  const { run, snapshot } = project({ 'notes.txt': 'Hello' });
  expect(run('import', 'notes.txt', '--out', 'spec')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not-a-specification'),
  });
  expect(snapshot()).toEqual({ 'notes.txt': 'Hello' });
});

test('finishes what a killed run began, and clears its temporary file away', () => {
  const whole = imported(DOCUMENT).snapshot('spec');
  const { run, snapshot } = project({
    'index.bs': DOCUMENT,
    'spec/ops/mix.yaml': whole['ops/mix.yaml'],
    'spec/ops/scan.yaml.2981734410': whole['ops/scan.yaml'].slice(0, 70),
    'spec/ops/scan.yaml.2026': 'mine',
  });
  expect(run('import', 'index.bs', '--out', 'spec').status).toBe(0);
  expect(snapshot('spec')).toEqual({ ...whole, 'ops/scan.yaml.2026': 'mine' });
});

test('an update that must refuse writes no file at all', () => {
  const { run, change, snapshot } = imported(DOCUMENT);
  change('spec/ops/scan.yaml', '  decay:\n', '  decay:\n    description: How fast.\n');
  change('index.bs', '  double decay = 0.7;\n', '');
  change('index.bs', '"u8" }', '"u8", "f8" }');
  const before = snapshot();
  const result = run('import', 'index.bs', '--out', 'spec', '--update');
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('“How fast.”') });
  expect(snapshot()).toEqual(before);
});
