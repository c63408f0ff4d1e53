import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseNumber } from '../../../src/base/number.js';
import { loadTemplates } from '../../../src/host/load-templates.js';
import { printCell, printExpression } from '../../../src/model/print.js';
import { parseRanks, parseRowName } from '../../../src/read/bikeshed/tables/parse-cell.js';
import { bikeshedTables } from '../../../src/render/bikeshed/tables.js';
import { edited, MIX_TABLE, read, SCAN_TABLE } from '../../support/document.js';
import { FUZZ } from '../../support/fuzz.js';

const templates = loadTemplates();
const spec = read();
const [mix, scan] = spec.tables;
const span = { file: { path: '', text: '' }, start: 0, end: 0 };
const render = (table, overrides = {}) =>
  bikeshedTables({ ...spec, tables: [table], ...overrides }, templates)(table)[0].text;

test("writes the document's own markup, byte for byte", () => {
  expect([render(mix), render(scan)]).toEqual([`${MIX_TABLE}\n`, `${SCAN_TABLE}\n`]);
});

test('writes three columns where nothing is required', () => {
  const bare = ({ requiredTypes, requiredRanks, ...row }) => row;
  const markup = render({ ...mix, inputs: mix.inputs.map(bare), outputs: mix.outputs.map(bare) });
  expect(markup.match(/<th>/g)).toHaveLength(3);
  expect(read(edited(MIX_TABLE, markup)).findings).toEqual([]);
});

test('links nothing where there is no WebIDL to link to', () => {
  const markup = render(mix, { links: {} });
  expect(markup).not.toMatch(/\{\{|\[=|link-for/);
  expect(markup).toContain("maximum of <code>left</code>'s rank and <code>right</code>'s rank");
});

test('text stays text, and reads back', () => {
  const caption = `<script>x</script> {{x}} [=y=] [[Z]] [TITLE] |v| *e* \`c\` 'p' [a](javascript:b) &amp; \\* <!-- --> Tom's`;
  const markup = render({ ...mix, caption });
  expect(/<caption>(.*)<\/caption>/.exec(markup)[1]).not.toMatch(/[<>{}|`[]|(?<!\\)\*/);
  expect(read(edited(MIX_TABLE, markup)).tables[0].caption).toBe(caption);
});

const node = (kind, fields) => ({ kind, span, ...fields });
const ARITIES = {
  ...Object.fromEntries(
    'size reverse sum product all any distinct isList floor ceil validDimension largest'
      .split(' ')
      .map((name) => [name, [1, 1]]),
  ),
  ...Object.fromEntries(
    'take drop floorDiv ceilDiv cast tensor broadcastsTo blockBroadcastsTo'.split(' ').map((name) => [name, [2, 2]]),
  ),
  ...Object.fromEntries('concat max min broadcast broadcastable'.split(' ').map((name) => [name, [1, 3]])),
  range: [1, 2],
};
const names = fc.constantFrom('source', 'firstState', 'keepLast', 'N', 'to', 'maximum', 'i');
const values = fc.oneof(
  fc.nat(9),
  fc.constantFrom(-2, parseNumber('0.5'), parseNumber('1e-7'), true, false, 'f32', 'wrap', '{{x}} *a* | `"<b>'),
);
const { expression } = fc.letrec((tie) => {
  const inner = tie('expression');
  const of = (kind, fields) => fc.record(fields).map((drawn) => node(kind, drawn));
  // A negative index is a fault in steps, and counts from the end in a document.
  const index = inner.filter(({ value }) => !(value < 0));
  return {
    expression: fc.oneof(
      { maxDepth: 4, depthSize: 'large' },
      fc.oneof(of('name', { name: names }), of('literal', { value: values })),
      of('list', { items: fc.array(inner, { maxLength: 2 }) }),
      of('member', { tensor: inner, member: fc.constantFrom('rank', 'shape', 'type', 'size') }),
      of('index', { list: inner, index }),
      of('unary', { operator: fc.constantFrom('-', 'not'), operand: inner }),
      of('binary', {
        operator: fc.constantFrom(...'+ - * / % == != < <= > >= in and or'.split(' ')),
        left: inner,
        right: inner,
      }),
      of('conditional', { test: inner, ifTrue: inner, ifFalse: inner }),
      of('comprehension', {
        item: inner,
        variable: fc.constant('i'),
        list: inner,
        filter: fc.option(inner, { nil: undefined }),
      }),
      of('given', { operand: of('name', { name: names }) }),
      fc
        .constantFrom(...Object.entries(ARITIES))
        .chain(([name, [minLength, maxLength]]) =>
          of('builtin', { name: fc.constant(name), args: fc.array(inner, { minLength, maxLength }) }),
        ),
    ),
  };
});

test.each([spec.links, {}])('an expression in words reads back as the same expression', (links) => {
  const alternative = fc.record({ from: expression, to: fc.oneof(fc.constantFrom(undefined, 'N'), expression) });
  const cell = fc
    .array(alternative, { minLength: 1, maxLength: 2 })
    .map((alternatives) => node('formula', { alternatives }));
  const isPlain = ({ alternatives }) => typeof alternatives[0].from.value === 'number';
  fc.assert(
    fc.property(
      cell.filter((drawn) => !isPlain(drawn)),
      expression,
      (ranks, when) => {
        const markup = render({ ...scan, inputs: [], outputs: [{ ...scan.outputs[0], ranks, when }] }, { links });
        const [name, , , written] = [...markup.matchAll(/<td>(.*)<\/td>/g)].map(([, inner]) => ({
          markup: inner,
          span,
        }));
        expect(printCell(parseRanks(written))).toBe(printCell(ranks));
        expect(printExpression(parseRowName(name).when)).toBe(printExpression(when));
      },
    ),
    FUZZ,
  );
});
