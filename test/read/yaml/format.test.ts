import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { textOf } from '../../../src/base/source.js';
import { printAttributeType, printCell } from '../../../src/model/print.js';
import { formatValue } from '../../../src/model/value.js';
import { KEYS } from '../../../src/read/yaml/fields.js';
import { answer, CONFIG, edit, found, read, TABLE } from '../../support/definitions.js';

const manual = readFileSync(new URL('../../../docs/definitions.md', import.meta.url), 'utf8');

function clean(tables, config, options) {
  const spec = read(tables, config, options);
  expect(found(spec)).toEqual([]);
  return spec;
}

const cells = (row) => [
  printCell(row.types),
  row.requiredTypes && printCell(row.requiredTypes),
  printCell(row.ranks),
  row.requiredRanks && printCell(row.requiredRanks),
];

test("the manual's first folder loads and runs, with defaults for all the rest", () => {
  const [config, table] = [...manual.matchAll(/```yaml\n(.*?)```/gs)].map((match) => match[1]);
  const spec = clean(table, config);
  expect(spec.tables.map(({ id }) => id)).toEqual(['tensor-limits-gather']);
  expect(spec.steps).toEqual({ total: 4, read: 4, ignored: 0 });
  expect(answer(spec, 'gather(float32[4,3], int32[2,5], axis=1)')).toBe('float32[4,2,5]');
});

test('the manual names every key', () => {
  const keys = Object.entries(KEYS).flatMap(([mapping, names]) => (mapping === 'allow' ? [] : names));
  expect(keys.filter((key) => !new RegExp(`[\`{ ]${key}[\`:]`).test(manual))).toEqual([]);
});

test.each([
  'N',
  '4',
  '0',
  '0 to 2',
  '1 to N',
  'same as b',
  'b.rank + 1',
  '0 to b.rank',
  'b.rank - 1 to N',
  '(b.rank - 1) * 2',
])('the rank cell %s prints as it was written', (cell) => {
  expect(printCell(clean(edit(TABLE, '1 to N', cell)).tables[0].inputs[0].ranks)).toBe(cell);
});

test('`n` is an attribute where one has that name', () => {
  const table = edit(edit(TABLE, 'attributes:', 'attributes:\n  n: {type: uint, default: 1}'), '1 to N', '1 to n');
  expect(clean(table).tables[0].inputs[0].ranks.kind).toBe('formula');
});

test('a family shares one table and one algorithm', () => {
  const spec = clean(edit(TABLE, 'op: mix', 'op: [mix, or, null]\nmembers: {or: Either.}'), `${CONFIG}idPrefix: t-`);
  expect(spec.tables.map(({ id }) => id)).toEqual(['t-mix-or-null']);
  expect(spec.operators.get('or').algorithm).toBe(spec.operators.get('mix').algorithm);
  expect(spec.documentation.get(spec.tables[0]).memberSummaries.get('or').text).toBe('Either.');
  expect(answer(spec, 'or(int32[2], int32[3,1])')).toBe('int32[3,2]');
});

test('type sets expand in order, and required cells are inherited or forced', () => {
  const table = `op: f
inputs:
  a: {types: wide, ranks: N, required: {types: floats, ranks: 0 to 5}}
  b: {types: same as a, ranks: 2}
  c: {types: int32, ranks: same as a, required: {ranks: 1 to 3}}
  d: {types: floats, ranks: 1}
outputs:
  output: {types: same as b, ranks: same as c, required: {types: same as b, ranks: same as c}}
steps: return a`;
  const [{ inputs, outputs }] = clean(
    table,
    `${CONFIG}typeSets:\n  floats: [float16, float32]\n  wide: [int32, floats]`,
  ).tables;
  expect([...inputs, ...outputs].map(cells)).toEqual([
    ['[int32, float16, float32]', '[float16, float32]', 'N', '0 to 5'],
    ['same as a', '[float16, float32]', '2', '2'],
    ['[int32]', '[int32]', 'same as a', '1 to 3'],
    ['[float16, float32]', undefined, '1', undefined],
    ['same as b', '[float16, float32]', 'same as c', '1 to 3'],
  ]);
});

test('variadic inputs, conditional outputs, and a type taken from an attribute', () => {
  const spec = clean(`op: f
inputs:
  xs: {types: same as xs, ranks: N, variadic: true}
attributes:
  to: {type: [int32, float16], default: int32}
  both: {type: bool, default: false}
outputs:
  outputs[0]: {types: same as to, ranks: same as xs}
  outputs[1]: {types: any, ranks: {unchecked: see the steps}, when: both}
steps: |
  let first = tensor(to, xs[0].shape)
  return if both then [first, first] else first`);
  expect(answer(spec, 'f([float32[2], float32[]], both=true)')).toBe('int32[2], int32[2]');
  expect(answer(spec, 'f([float32[2], int32[]])')).toBe(
    'rejected: each of xs must have the type of the first, but one is int32',
  );
  const row = spec.tables[0].outputs[1];
  expect([textOf(row.when.span), row.ranks.kind, row.ranks.text]).toEqual(['both', 'open', 'see the steps']);
});

test.each([
  ['int', '-3', '-3'],
  ['float', '0.1000000000000000000001', '1000000000000000000001/10000000000000000000000'],
  ['bool', 'false', 'false'],
  ['dataType', 'int32', '"int32"'],
  ['string', '""', '""'],
  ['[a, b-c, 1]', 'b-c', '"b-c"'],
  ['list of [a, b]', '[b, b]', '["b", "b"]'],
  ['list of list of uint', '[[0], []]', '[[0], []]'],
  ['uint or list of uint', '[2]', '[2]'],
])('an attribute of type %s', (type, value, printed) => {
  const table = edit(TABLE, 'attributes:', `attributes:\n  p:\n    type: ${type}\n    default: ${value}`);
  const parameter = clean(table)
    .operators.get('mix')
    .parameters.find(({ name }) => name === 'p');
  expect([printAttributeType(parameter.type), formatValue(parameter.default), parameter.optional]).toEqual([
    type,
    printed,
    true,
  ]);
});

test.each([
  ['', 'a, count, b, axis', undefined],
  ['options: Mix', 'a, count, {b}, {axis}', 'Mix'],
  ['options: {dictionary: Mix, name: more}\npositional: [axis, a]', 'axis, a, {b}, {count}', 'Mix'],
  ['options: false\npositional: [count]', 'count, a, b, axis', undefined],
])('the signature with %j', (keys, signature, dictionary) => {
  const table = edit(
    edit(TABLE, 'attributes:', '    optional: true\nattributes:\n  count: {type: int}'),
    'inputs:',
    `${keys}\ninputs:`,
  );
  const { parameters, table: read } = clean(table.replace(/examples:.*/s, '')).operators.get('mix');
  expect(parameters.map(({ name, inOptions }) => (inOptions ? `{${name}}` : name)).join(', ')).toBe(signature);
  expect(read.inputs.map((row) => row.dictionary)).toEqual([undefined, dictionary]);
});

test('optable.yaml sets the limits, and a document spares the steps', () => {
  const config = `${CONFIG}limits: {minDimension: 0, maxDimension: 9}\ndocument: ../index.bs`;
  const spec = clean([TABLE, 'op: bare'], config);
  expect(answer(spec, 'mix(int32[0], int32[])')).toBe('int32[0]');
  expect(answer(spec, 'mix(int32[10], int32[])')).toMatch(/^rejected/);
  expect([spec.document.path, spec.operators.get('bare').algorithm]).toEqual(['../index.bs', undefined]);
});

test('with `ops`, only the files that may define them are parsed', () => {
  const broken = (op) => `${op}\ninputs: [`;
  const others = ['op: one # mix', 'op: [two,\n  three]', 'op:\n- four\n# note\n- "five"'].map(broken);
  const spec = clean([TABLE, ...others], CONFIG, { ops: ['mix'] });
  expect([...spec.operators.keys()]).toEqual(['mix']);
  expect(spec.skippedOperators).toEqual(['one', 'two', 'three', 'four', 'five']);
  expect(read(others, CONFIG, { ops: ['five'] }).findings.map(({ ops }) => ops)).toEqual([['four', 'five']]);
  const hidden = edit(TABLE, 'op: mix', 'x-name: &name mix\nop: *name');
  expect(clean(hidden, CONFIG, { ops: ['mix'] }).operators.size).toBe(1);
});

test('`__proto__` and `constructor` are ordinary names', () => {
  const table = TABLE.replaceAll('mix', 'constructor').replaceAll('axis', '__proto__');
  expect(answer(clean(table), 'constructor(int32[2], int32[], __proto__=1)')).toBe('rejected: no such __proto__');
});
