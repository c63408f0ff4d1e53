import { expect, test } from 'vitest';
import { checkSource } from '../../src/host/check-source.js';
import { readTextFile } from '../../src/host/files.js';
import { loadTemplates } from '../../src/host/load-templates.js';
import { definitionsFolder } from '../../src/render/definitions/folder.js';
import { readDefinitions } from '../../src/workspace/definitions.js';
import { Workspace } from '../../src/workspace/workspace.js';
import { planSync } from '../../src/writers/sync/sync.js';
import { project } from '../support/cli.js';
import { edited, read as readTables } from '../support/document.js';
import { method, output, proseDocument, THROW } from '../support/prose.js';

const CONFIG = 'format: 1\ndocument: ../index.bs\ndataTypes: [float32, int32, uint8]\nidPrefix: limits-\n';
const SPIN = `op: spin
summary: Turns it.
inputs:
  input: {types: any, ranks: N}
outputs:
  output: {types: same as input, ranks: same as input}
examples:
  - {call: "spin(int32[2])", gives: "int32[2]"}
`;
const OWN_STEPS = `${SPIN}attributes:
  axis: {type: uint, default: 0}
  turns: {type: uint, default: 1}
steps: |\n  return input\n`;
const UNREAD = `1. If |input| is feeling blue, then ${THROW}.\n`;
const SAME = '1. Return |input|.';

function linked({ fold = SAME, spin = SAME, definition = SPIN, config = CONFIG }) {
  const folder = project({ 'spec/optable.yaml': config, 'spec/spin.yaml': definition });
  const setSteps = (steps) => folder.write('index.bs', proseDocument(steps.fold, method('spin', steps.spin)));
  setSteps({ fold, spin });
  const check = (settings) => checkSource(folder.path('spec'), settings);
  const rulesOf = async (op, settings) =>
    (await check(settings)).findings.filter(({ ops }) => ops.includes(op)).map(({ rule }) => rule);
  return { ...folder, setSteps, check, rulesOf };
}

test('a decomposition may call an operator whose steps are prose, and follows an edit of them', async () => {
  const definition = `${SPIN}decomposition: return op.fold(input, axis=1)\n`;
  const { rulesOf, setSteps } = linked({ definition });
  const workspace = new Workspace();
  const isReported = async (steps) => {
    setSteps({ fold: steps, spin: SAME });
    return (await rulesOf('spin', { workspace, ops: ['spin'] })).filter((rule) => /decomposition|undecided/.test(rule));
  };
  expect(await isReported(SAME)).toEqual([]);
  expect(await isReported(`1. If |axis| is 1, then ${THROW}.\n${SAME}`)).toEqual(['decomposition']);
  expect(await isReported(UNREAD + SAME)).toContain('undecided');
  expect(await isReported(`1. If |axis| is 2:\n    ${UNREAD}${SAME}`)).toEqual(['undecided']);
});

test('an operator with no definition is checked as in the document alone', async () => {
  const { check, rulesOf, path } = linked({});
  const alone = await checkSource(path('index.bs'), { ops: ['fold'] });
  const expected = alone.findings.filter(({ ops }) => ops.includes('fold')).map(({ rule }) => rule);
  expect(expected).toContain('output-rank');
  expect(await rulesOf('fold')).toEqual(expected);
  expect((await check({ ops: ['fold'] })).report.operators).toMatchObject([{ op: 'fold', verdict: 'failed' }]);
});

test.each([
  ['1. Return |inptu|.', 'unknown-name'],
  [output('« 1 »'), 'output-rank'],
  [`1. If |input|'s [=MLOperand/rank=] is 2, then ${THROW}.\n${SAME}`, 'steps-differ'],
  [UNREAD + SAME, 'unread-step'],
])('steps in YAML do not turn off the checks on the prose: %s', async (spin, rule) => {
  const { rulesOf, check } = linked({ spin, definition: OWN_STEPS });
  expect(await rulesOf('spin')).toContain(rule);
  expect((await check({ ops: ['spin'] })).report.operators[0].verdict).not.toBe('passed');
});

test('prose and steps that agree pass', async () => {
  const { check } = linked({ definition: OWN_STEPS });
  expect((await check({ ops: ['spin'] })).report.operators).toMatchObject([{ verdict: 'passed' }]);
});

test.each([
  ['int32, uint8', 'int32', /lacks uint8/],
  ['uint8', 'uint8, int4', /has int4/],
])("the data types are held against the document's enum: %s to %s", async (from, to, message) => {
  const { findings } = await linked({ config: edited(from, to, CONFIG) }).check();
  expect(findings.filter(({ rule }) => rule === 'data-types-differ')).toMatchObject([{ message }]);
});

test('a row links to the dictionary that declares its operand', async () => {
  const definition = `op: fold
options: BaseOptions
inputs:
  input: {types: float32, ranks: 1}
  extra: {types: float32, ranks: 1, optional: true}
outputs:
  output: {types: float32, ranks: 1}
`;
  const { check, path } = linked({ definition });
  const [{ text }] = planSync((await check()).spec, readTextFile(path('index.bs')), loadTemplates()).edits;
  expect([text.includes('{{FoldOptions/extra}}'), text.includes('BaseOptions/extra')]).toEqual([true, false]);
});

test('the known errors of an operator that is now unread are neither stale nor dropped', async () => {
  const { check, setSteps, path, read } = linked({});
  const baseline = path('known.json');
  await check({ baseline, updateBaseline: true });
  const before = read('known.json');
  expect(before).toContain('output-rank');

  setSteps({ fold: UNREAD + SAME, spin: SAME });
  expect((await check({ baseline })).findings.map(({ rule }) => rule)).toEqual(['unread-step']);
  await check({ baseline, updateBaseline: true });
  setSteps({ fold: SAME, spin: SAME });
  expect((await check({ baseline })).findings).toMatchObject([
    { rule: 'stale-baseline', message: expect.stringContaining('unread-step') },
  ]);
  await check({ baseline, updateBaseline: true });
  expect(read('known.json')).toBe(before);
});

test('a run with a lower bound calls nothing stale', async () => {
  const { check, path } = linked({});
  const baseline = path('known.json');
  await check({ baseline, updateBaseline: true });
  const { findings } = await check({ baseline, maxRank: 0 });
  expect(findings.filter(({ rule }) => rule === 'stale-baseline')).toEqual([]);
});

test('an update resolves a conflict in the baseline, and keeps what it did not look for', async () => {
  const { check, path, read, write } = linked({});
  const baseline = path('known.json');
  await check({ baseline, updateBaseline: true });
  const before = read('known.json');
  const entries = /(?:^ +\{"rule.*\n)+/m;
  write('known.json', before.replace(entries, '<<<<<<< HEAD\n$&=======\n$&>>>>>>> other\n'));
  await expect(check({ baseline })).rejects.toThrow(/merge conflict at line 4/);
  await check({ baseline, updateBaseline: true, ops: ['spin'] });
  expect(read('known.json')).toBe(before);
});

test('--complete fails on an unread operator, until the baseline holds it', () => {
  const { run, setSteps } = linked({});
  const check = (...flags) => run('check', '--baseline', 'known.json', ...flags);
  check('--update-baseline');
  setSteps({ fold: SAME, spin: UNREAD + SAME });
  expect(check('--strict').status).toBe(0);
  expect(check('--complete')).toMatchObject({ status: 1, stderr: expect.stringContaining('all of spin') });
  check('--update-baseline');
  expect(check('--complete').status).toBe(0);
});

test('a cell that could not be read keeps its finding until the definition states it', async () => {
  const { write, read, rulesOf } = linked({
    definition: edited('ranks: same as input', 'ranks: {unchecked: some}', SPIN),
  });
  write('index.bs', edited('same as {{input}}<td>N', 'same as {{input}}<td>some', read('index.bs')));
  expect(await rulesOf('spin')).toEqual(['table-structure']);
  write('spec/spin.yaml', SPIN);
  expect(await rulesOf('spin')).toEqual([]);
});

test('sync does not erase a required cell that could not be read', () => {
  const file = { path: 'index.bs', text: edited('<td>1 to 3', '<td>1 to 3, on most devices') };
  const [config, ...files] = [...definitionsFolder(readTables(file.text), 'index.bs').files].map(([path, text]) => ({
    path,
    text,
  }));
  const { findings } = planSync(readDefinitions(config, files), file, loadTemplates());
  expect(findings).toMatchObject([{ severity: 'error', message: expect.stringMatching(/most devices.*has none/) }]);
});

test('a definition without outputs does not pass, and sync keeps the row of the document', async () => {
  const { rulesOf, run, read } = linked({ definition: SPIN.replace(/outputs:\n.*\n/, '') });
  expect(await rulesOf('spin')).toContain('table-structure');
  const before = read('index.bs');
  expect(run('sync', 'index.bs').stdout + run('sync', 'index.bs').stderr).toContain('Add `outputs`');
  expect(read('index.bs')).toBe(before);
});
