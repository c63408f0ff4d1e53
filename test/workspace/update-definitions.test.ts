import { expect, test } from 'vitest';
import { definitionsFolder } from '../../src/render/definitions/folder.js';
import { readDefinitions } from '../../src/workspace/definitions.js';
import { diffSources } from '../../src/workspace/diff.js';
import { planUpdate } from '../../src/workspace/update-definitions.js';
import { DEFINITIONS } from '../support/definitions-for-document.js';
import { DOCUMENT, edited, F32, I8, N, read } from '../support/document.js';

function load(texts) {
  const [config, ...files] = Object.entries(texts).map(([path, text]) => ({ path, text }));
  return readDefinitions(config, files);
}

/** The folder after an update, which must leave nothing for a second one. */
function updated(document, texts = DEFINITIONS) {
  const plan = planUpdate(load(texts), read(document));
  const after = { ...texts, ...Object.fromEntries(plan.updated.map(({ file, text }) => [file.path, text])) };
  for (const [op, text] of plan.created) after[`spec/${op}.yaml`] = text;
  if (plan.created.size === 0) expect(planUpdate(load(after), read(document)).updated).toEqual([]);
  return { ...plan, after, scan: after['spec/scan.yaml'], mix: after['spec/mix.yaml'] };
}

const CURRENT = updated(DOCUMENT).after;
const SCAN = CURRENT['spec/scan.yaml'];

test('the arguments that a definition left out are added in its style, and a formula keeps its function', () => {
  expect(CURRENT['spec/mix.yaml']).toBe(DEFINITIONS['spec/mix.yaml']);
  expect(SCAN).toContain('  keepLast: {type: bool, default: false}\n  edge: {type: [wrap, hold], default: hold}\n');
  expect(diffSources(load(CURRENT), read()).changes).toEqual([]);
});

test.each([
  ['a cell', `1 to ${N}`, `2 to ${N}`, 'ranks: 1 to N', 'ranks: 2 to N'],
  ['a default', 'keepLast = false', 'keepLast = true', 'default: false', 'default: true'],
  ['an enum', '"wrap", "hold"', '"wrap", "hold", "true"', '[wrap, hold]', '[wrap, hold, "true"]'],
  ['a dropped argument', '  double decay = 0.7;\n', '', '  decay: {type: float, default: 0.7}\n', ''],
  ['a dropped default', 'double decay = 0.7', 'required double decay', 'float, default: 0.7', 'float'],
])('%s changes no other byte, also with comments and CRLF', (_, from, to, old, now) => {
  for (const saved of [
    (text) => text,
    (text) => text.replace('\noutputs:', ' # Why.\n\n# Results\noutputs:').replaceAll('\n', '\r\n'),
  ]) {
    const { scan } = updated(edited(from, to), { ...CURRENT, 'spec/scan.yaml': saved(SCAN) });
    expect(scan.replace(/positional:.*\r?\n/, '')).toBe(saved(edited(old, now, SCAN)));
  }
});

test('a row that is an alias is written out', () => {
  const mix = CURRENT['spec/mix.yaml']
    .replace('right: {types: same as left, ranks: N, required: {ranks: 0 to 4}}', 'right: *side')
    .replace('left: {', 'left: &side {');
  const { after } = updated(DOCUMENT, { ...CURRENT, 'spec/mix.yaml': mix });
  expect(diffSources(load(after), read()).changes).toEqual([]);
});

test('a cell that was inherited is stated once it differs', () => {
  const { scan } = updated(edited('1 to 3', '2 to 3'), CURRENT);
  const inherited = edited('same as source}', 'same as source, required: {ranks: 1 to 3}}', SCAN);
  expect(scan).toBe(edited('ranks: 1 to 3', 'ranks: 2 to 3', inherited));
});

test('a cell that cannot be read replaces none', () => {
  expect(updated(edited('<td>1 to 3', '<td>a few'), CURRENT).updated).toEqual([]);
});

test('a new operator gets a file, and one that is gone keeps its file', () => {
  const { 'spec/scan.yaml': scan, ...others } = CURRENT;
  const { created, findings } = updated(DOCUMENT, { ...others, 'spec/old.yaml': scan.replaceAll('scan', 'old') });
  expect([...created.keys()]).toEqual(['scan']);
  expect(findings).toMatchObject([{ rule: 'not-imported', ops: ['old'] }]);
});

test('import names a repeated list, and a new data type then changes optable.yaml alone', () => {
  const imported = Object.fromEntries(definitionsFolder(read(), 'index.bs').files);
  expect(imported['optable.yaml']).toContain('typeSets:\n  mixLeftRequiredTypes: [f32, i8]\n');
  const document = edited('"u8" }', '"u8", "f8" }').replaceAll(`${F32}, ${I8}`, `${F32}, ${I8}, {{Kind/"f8"}}`);
  const { updated: files } = updated(document, imported);
  expect(files).toMatchObject([{ keys: ['dataTypes', 'typeSets.mixLeftRequiredTypes'] }]);
});
