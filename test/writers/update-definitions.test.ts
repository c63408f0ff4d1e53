import { expect, test } from 'vitest';
import { diffSources } from '../../src/diff/diff-tables.js';
import { definitionsFolder } from '../../src/render/definitions/folder.js';
import { readDefinitions } from '../../src/workspace/definitions.js';
import { planUpdate } from '../../src/writers/import/update-definitions.js';
import { DEFINITIONS } from '../support/definitions-for-document.js';
import { ANY, DOCUMENT, edited, F32, I8, N, read } from '../support/document.js';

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
  const { updated: files, findings } = updated(edited('<td>1 to 3', '<td>a few'), CURRENT);
  expect(files).toEqual([]);
  expect(findings[0]).toMatchObject({
    severity: 'warning',
    message: expect.stringContaining('"a few" cannot be read'),
  });
});

test.each([
  ['{unchecked: "depends on the #backend"}', '  # Was unchecked: depends on the #backend\n'],
  ['{unchecked: not stated}', ''],
])('the cell %s takes the value of the document, and what a person wrote stays as a comment', (cell, comment) => {
  const { scan } = updated(DOCUMENT, { ...CURRENT, 'spec/scan.yaml': edited('1 to N', cell, SCAN) });
  expect(scan).toBe(edited('  source:', `${comment}  source:`, SCAN));
});

test('a new operator gets a file, and one that is gone keeps its file', () => {
  const { 'spec/scan.yaml': scan, ...others } = CURRENT;
  const { created, findings } = updated(DOCUMENT, { ...others, 'spec/old.yaml': scan.replaceAll('scan', 'old') });
  expect([...created.keys()]).toEqual(['scan']);
  expect(findings).toMatchObject([{ rule: 'not-imported', ops: ['old'] }]);
});

test('import names a repeated list, and a new data type then changes optable.yaml alone', () => {
  const imported = Object.fromEntries(definitionsFolder(read(), 'index.bs').files);
  expect(imported['optable.yaml']).toContain('typeSets:\n  requiredF32AndI8: [f32, i8]\n');
  const document = edited('"u8" }', '"u8", "f8" }').replaceAll(`${F32}, ${I8}`, `${F32}, ${I8}, {{Kind/"f8"}}`);
  const { updated: files } = updated(document, imported);
  expect(files).toMatchObject([{ keys: ['dataTypes', 'typeSets.requiredF32AndI8'] }]);
});

const COMMENTED = `op: [mix, blend]
id: limits-mix
options: Options
inputs:
  left:
    types:
      - f32   # baseline
      # i8 was agreed in May
      - i8    # see the minutes
    ranks: N
    required: {types: [f32, i8], ranks: 0 to 4}
  # Why it exists.
  right:
    description: The other side.
    types: same as left
    ranks: N
    required: {ranks: 0 to 4}
outputs:
  output: {types: same as left, ranks: "wider(left, right)", required: {ranks: 0 to 4}}
steps: |
  return tensor(left.type, broadcast(left.shape, right.shape))
examples:
  - {call: "mix(f32[2], right=f32[])", gives: "f32[2]"}
`;
const withTypes = (types) => edited(`<td>${ANY}`, `<td>${types}`);
const LISTED = withTypes(`${F32}, ${I8}`);
const updatedMix = (document, mix = COMMENTED) => updated(document, { ...CURRENT, 'spec/mix.yaml': mix });
const refusalOf = ({ updated: files, findings }) => [files, findings.map(({ rule, message }) => `${rule}: ${message}`)];

test.each([
  ['gains an item', `${F32}, ${I8}, {{Kind/"u8"}}`, 'minutes\n', 'minutes\n      - u8\n'],
  ['gains a first item', `{{Kind/"u8"}}, ${F32}, ${I8}`, '      - f32', '      - u8\n      - f32'],
  ['loses an item', F32, '- i8    # see', '# see'],
])('a block list that %s stays one, with its comments', (_, types, old, now) => {
  expect(updatedMix(withTypes(types)).mix).toBe(edited(old, now, COMMENTED));
});

test('a renamed input keeps its description and comment, and its uses follow', () => {
  const { mix, updated: files } = updatedMix(LISTED.replaceAll('right', 'other'));
  expect(mix).toBe(COMMENTED.replaceAll('right', 'other'));
  expect(files[0].keys).toEqual(['inputs.right (now other)']);
});

test('a rename follows into a decomposition, and is refused if another operator passes the argument by name', () => {
  const renamed = LISTED.replaceAll('right', 'other');
  const mix = `${COMMENTED}decomposition:\n  blend: return op.mix(right, left) # Swapped.\n`;
  expect(updatedMix(renamed, mix).mix).toBe(mix.replaceAll('right', 'other'));
  const [files, reasons] = refusalOf(updatedMix(renamed, edited('right, left)', 'left, right=right)', mix)));
  expect([files, reasons]).toEqual([[], [expect.stringContaining('`mix` has no argument `right`')]]);
});

test('a rename is refused if the steps have a variable of the new name', () => {
  const mix = edited('  return', '  let other = left.rank\n  require other < 9\n  return', COMMENTED);
  expect(refusalOf(updatedMix(LISTED.replaceAll('right', 'other'), mix))[0]).toEqual([]);
});

const WITHOUT_STATE = edited('  Value firstState;\n', '').replace(/ {2}<tr>\n.*\/firstState.*\n(?:.*\n){5}/, '');
const updatedScan = (document, scan) => updated(document, { ...CURRENT, 'spec/scan.yaml': scan });

test('the anchor of a removed input moves to its alias, and the comments stay', () => {
  const anchored = edited('ranks: 1}\nattributes', 'ranks: &one 1} # Why one.\nattributes', SCAN);
  const { scan, after } = updatedScan(WITHOUT_STATE, edited('source, ranks: 1}', 'source, ranks: *one}', anchored));
  expect(scan).toContain('\n  # Why one.\nattributes');
  expect(scan).toContain('keepLast, types: same as source, ranks: &one 1}');
  expect(load(after).findings).toEqual([]);
});

test.each([
  ['a description', '{optional: true,', '{description: Where to start., optional: true,', 'for “Where to start.”'],
  ['a note', '{optional: true,', '{x-note: Ask first, optional: true,', 'for “x-note: Ask first”'],
  ['a list of notes', '{optional: true,', '{x-see: [a, b], optional: true,', 'for “x-see: '],
  ['a step', 'require axis', 'require not given(firstState) or firstState.rank > 0\n  require axis', 'would not load'],
])('an input that %s needs is not removed', (_, from, to, reason) => {
  const [files, reasons] = refusalOf(updatedScan(WITHOUT_STATE, edited(from, to, SCAN)));
  expect([files, reasons[0]]).toEqual([[], expect.stringMatching(new RegExp(`^not-written: .*${reason}`))]);
});

test('a caption that the document lacks stays, and the difference is named', () => {
  const reasons = [expect.stringMatching(/^not-imported: .*`caption`/)];
  expect(refusalOf(updatedScan(DOCUMENT, `caption: My words\n${SCAN}`))).toEqual([[], reasons]);
});

test('an argument with an infinite default, which import leaves out, does not stop an update', () => {
  const linked = DOCUMENT.replaceAll('axis, options)', 'axis, cap, options)');
  const document = edited('long axis,', 'long axis, optional unrestricted double cap = Infinity,', linked);
  const imported = Object.fromEntries(definitionsFolder(read(document), 'index.bs').files);
  expect(updated(document, imported)).toMatchObject({ updated: [], findings: [] });
});

test('a new entry among blocks is a block, as import writes it', () => {
  const imported = (document) => Object.fromEntries(definitionsFolder(read(document), 'index.bs').files);
  const { after } = updated(DOCUMENT, imported(edited('  double decay = 0.7;\n', '')));
  expect(after).toEqual(imported(DOCUMENT));
});

test('`constant` stays although the document lacks it, and the difference is named', () => {
  const reasons = [expect.stringMatching(/^not-imported: .*`inputs.firstState.constant`/)];
  const scan = edited('{optional: true,', '{constant: true, optional: true,', SCAN);
  expect(refusalOf(updatedScan(DOCUMENT, scan))).toEqual([[], reasons]);
});

test('a removal is named as one', () => {
  expect(updatedScan(WITHOUT_STATE, SCAN).updated[0].keys).toContain('inputs.firstState (removed)');
});

test('a bound that does not change keeps its constant', () => {
  const texts = {
    ...CURRENT,
    'spec/optable.yaml': `${CURRENT['spec/optable.yaml']}constants: {top: 5}\n`,
    'spec/scan.yaml': edited('ranks: 1 to N', 'ranks: 1 to top', SCAN),
  };
  expect(updated(edited(`1 to ${N}`, '2 to 5'), texts).scan).toContain('ranks: 2 to top');
  expect(updated(edited(`1 to ${N}`, '1 to 6'), texts).scan).toContain('ranks: 1 to 6');
});

test('an argument that an example gives is not removed', () => {
  const examples = 'examples: [{call: "scan(f32[2], axis=0, decay=1)", gives: error}]\n';
  const scan = SCAN.replace(/^examples:.*\n(?: .*\n)*/m, '') + examples;
  const reasons = [expect.stringMatching(/^not-written: .*no argument `decay`/)];
  expect(refusalOf(updatedScan(edited('  double decay = 0.7;\n', ''), scan))).toEqual([[], reasons]);
});
