import { expect, test, vi } from 'vitest';
import { prove } from '../../src/engine/prove/prove.js';
import { Workspace } from '../../src/workspace/workspace.js';
import { edited } from '../support/document.js';
import { proseDocument } from '../support/prose.js';
import { CHOOSE, CONFIG, STRETCH, WRONG_CHOOSE } from '../support/small-spec.js';

// An earlier file may have loaded the prover without the spy.
vi.hoisted(() => vi.resetModules());
vi.mock('../../src/engine/prove/prove.js', { spy: true });

/** Every request passes new objects, as a host that reads the files again does. */
async function check(workspace, texts, options = {}) {
  const { config = CONFIG, ...tables } = texts;
  const files = Object.entries(tables).map(([name, text]) => ({ path: `${name}.yaml`, text }));
  prove.mockClear();
  const spec = await workspace.readDefinitions({ path: 'optable.yaml', text: config }, files);
  const report = await workspace.check(spec, options);
  const verdicts = Object.fromEntries(report.operators.map(({ op, verdict }) => [op, verdict]));
  return { spec, report, verdicts, proved: prove.mock.calls.map(([, { name }]) => name) };
}

const BOTH = { choose: CHOOSE, stretch: STRETCH };

test('the same texts give the very same report', async () => {
  const workspace = new Workspace();
  const first = await check(workspace, BOTH);
  expect(first.proved).toEqual(['choose', 'stretch']);
  expect((await check(workspace, BOTH)).report).toBe(first.report);
});

test('an edit redoes its own file and operator, and gives what a new workspace gives', async () => {
  const workspace = new Workspace();
  const before = await check(workspace, BOTH);
  const after = await check(workspace, { ...BOTH, choose: WRONG_CHOOSE });
  expect(after.proved).toEqual(['choose']);
  expect(after.spec.operators.get('stretch')).toBe(before.spec.operators.get('stretch'));
  expect(after.verdicts).toEqual({ choose: 'failed', stretch: 'passed' });
  expect(after.report).toEqual((await check(new Workspace(), { ...BOTH, choose: WRONG_CHOOSE })).report);
});

test.each([
  ['optable.yaml', { config: CONFIG.replace('uint8', 'uint8, int8') }, {}],
  ['the bound', {}, { maxRank: 3 }],
])('a change to %s redoes every proof', async (_, texts, options) => {
  const workspace = new Workspace();
  await check(workspace, BOTH);
  expect((await check(workspace, { ...BOTH, ...texts }, options)).proved).toEqual(['choose', 'stretch']);
});

test('a clash between two files leaves no trace once one is gone', async () => {
  const workspace = new Workspace();
  expect((await check(workspace, { choose: CHOOSE, copy: CHOOSE })).verdicts).toEqual({ choose: 'failed' });
  expect((await check(workspace, { copy: CHOOSE })).report.findings).toEqual([]);
});

test.each([
  ['a misspelt name', edited('left.type', 'lfet.type', CHOOSE), 1],
  ['broken YAML', `${CHOOSE}]`, 0],
])('after %s an operator stays, marked and failed, with one finding', async (_, choose, tables) => {
  const { spec, report, verdicts } = await check(new Workspace(), { choose });
  expect(verdicts).toEqual({ choose: 'failed' });
  expect(spec.operators.get('choose').broken).toBeDefined();
  expect(spec.tables).toHaveLength(tables);
  expect(report.findings).toHaveLength(1);
});

test.each([
  ['gives: float32[2,3]', 'gives: float32[2,4]', 'example'],
  ['choose(uint8[2,1]', 'choose(uint8[2,1', 'call-syntax'],
])('a wrong example is an error, and changes no verdict: %s', async (from, to, rule) => {
  const { report, verdicts } = await check(new Workspace(), { choose: edited(from, to, CHOOSE) });
  expect(report.findings).toMatchObject([{ rule, severity: 'error' }]);
  expect(verdicts).toEqual({ choose: 'passed' });
});

test('a wrong link in running text is an error, and changes no verdict', async () => {
  const workspace = new Workspace();
  const text = `${proseDocument('1. Return |input|.')}\nSee {{MLGraphBuilder/spin(inptu, options)}}.\n`;
  const report = await workspace.check(await workspace.readDocument({ path: 'index.bs', text }), { ops: ['spin'] });
  expect(report.findings).toContainEqual(expect.objectContaining({ rule: 'signature', ops: ['spin'] }));
  expect(report.operators).toMatchObject([{ op: 'spin', verdict: 'passed' }]);
});
