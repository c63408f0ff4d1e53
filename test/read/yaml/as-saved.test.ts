import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { lineAround, positionOf, textOf } from '../../../src/base/source.js';
import { edit, found, read, TABLE, withoutSpans } from '../../support/definitions.js';

const model = (text) => {
  const spec = read(text);
  expect(found(spec)).toEqual([]);
  return withoutSpans([spec.operators, [...spec.documentation.values()]]);
};

const VARIANTS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'no final newline': (text) => text.trimEnd(),
  'trailing spaces': (text) => text.replaceAll('\n', '  \n'),
  'trailing tabs': (text) => text.replaceAll('\n', '\t\n'),
  'markers and comments': (text) =>
    `%YAML 1.2\n--- # start\n${edit(text, 'ranks: N', 'ranks: N # any\n# note')}...\n---\n`,
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
  'letter case': (text) =>
    text.replaceAll('same as', 'Same As').replace('1 to N', '1 TO n').replace('ranks: N', 'ranks: Any'),
  'quoted numbers': (text) => edit(text, 'default: 0', 'default: "0"'),
  'block lists': (text) => edit(text, ' [float32, int32]', '\n    - float32\n    - int32'),
  'no brackets': (text) => edit(text, '[float32, int32]', 'float32, int32'),
  'a list of one': (text) => edit(text, 'op: mix', 'op: [mix]'),
  'anchors and merge keys': (text) =>
    `x-row: &row {types: &same same as a, ranks: 7}\n${edit(edit(text, 'types: same as a', '<<: *row'), 'types: same as a', 'types: *same')}`,
  'merged inputs': (text) =>
    `x-a: &a\n  a: {types: [float32, int32], ranks: 1 to N}\n${text.replace(/ {2}a:.*?to N/s, '  <<: *a')}`,
  JSON: (text) => JSON.stringify(parse(text), null, 2),
  'folded by a program': (text) => stringify(parse(text), { lineWidth: 50, minContentWidth: 45, blockQuote: 'folded' }),
  'quoted by a program': (text) => stringify(parse(text), { defaultStringType: 'QUOTE_DOUBLE', lineWidth: 30 }),
};

test.each(Object.entries(VARIANTS))('%s: the same model, and a slip is found on its line', (_, save) => {
  expect(model(save(TABLE))).toEqual(model(TABLE));
  const spec = read(save(edit(TABLE, 'b.shape', 'bb.shape')));
  expect(found(spec)).toEqual([['unknown-name', 'bb', '`bb` is not declared. Did you mean `b`?']]);
  const { span } = spec.findings[0];
  const { column } = positionOf(span);
  expect(textOf(lineAround(span)).slice(column - 1)).toMatch(/^bb\.shape/);
});

test('a lone type needs no brackets', () => {
  expect(model(edit(TABLE, '[float32, int32]', 'int32'))).toEqual(model(edit(TABLE, '[float32, int32]', '[int32]')));
});

test.each([
  'one\n  two WORD three',
  "'it''s ''a'' WORD'",
  '"\\"a\\" \\t\\u00e9\\U0001F600\\x20\\\n   \\\\ WORD"',
  '| # WORD\n  😀 one\n\n    WORD\n',
  '>-\n\n  one\n  two\n\n  WORD',
  '&anchor !!str WORD',
])('a word in the text %j is traced to the file', (scalar) => {
  const spec = read(edit(TABLE, 'Mixes two tensors.', scalar));
  const { text, spanOf } = spec.documentation.get(spec.tables[0]).summary;
  const span = spanOf(text.indexOf('WORD'), text.indexOf('WORD') + 4);
  expect([textOf(span), span.start]).toEqual(['WORD', span.file.text.lastIndexOf('WORD')]);
});

test.each([
  ['summary: Adds a and b, as issue #12 requires', '#12 requires'],
  ['summary: Counts the # of items', '# of items'],
  ['description: #1 among the operators', '#1 among the operators'],
  ['description: Adds a and b, as issue\n  #12 requires', '#12 requires'],
  ['caption: Table #3', '#3'],
  ['summary: Adds a and b. # Reword this.', undefined],
  ['category: Arithmetic   # Or elementwise?', undefined],
  ['summary: Adds a and b\n#since: 2', undefined],
  ['summary: "Adds a and b, as issue #12 requires" # Why?', undefined],
  ['summary: Adds a and b in C#', undefined],
])('in %j, YAML is said to cut off %s', (line, cut) => {
  const { findings } = read(`${TABLE.replace(/^(summary|description):.*\n/gm, '')}${line}\n`);
  expect(findings.map(({ rule, severity, span }) => [rule, severity, textOf(span)])).toEqual(
    cut ? [['text-cut', 'warning', cut]] : [],
  );
});
