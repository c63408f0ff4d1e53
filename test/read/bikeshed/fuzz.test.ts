import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DOCUMENT, edited, F32, N, read, sameRank } from '../../support/document.js';
import { FUZZ } from '../../support/fuzz.js';

const WORDS = [
  ...['{{source}}', '{{axis}}', '*x*', '{{__proto__}}', "'s ", '[=Value/rank=]', '[=list/size=]', F32, N, '"', '\\'],
  ...[' to ', ' and ', ' or ', ', ', ' if ', ', otherwise ', 'maximum of ', 'same as ', ' is true', ' for each '],
  ...['0', '2', '1e999', '9'.repeat(30), '0.5', '-', '+', '(', ')', '[', ']', '« ', ' »', '&#0;', '&amp', '`', '|'],
];
const MARKUP = [
  '<td>',
  '</td>',
  '<tr>',
  '<table>',
  '</table>',
  '<!--',
  '</script>',
  '<div>',
  '{',
  '};',
  ';',
  '\n# ',
  '```\n',
  '<dfn>',
];
const soup = (words) =>
  fc
    .array(
      fc.oneof(
        { arbitrary: fc.constantFrom(...words), weight: 9 },
        { arbitrary: fc.string({ unit: 'binary', maxLength: 3 }), weight: 1 },
      ),
      { maxLength: 10 },
    )
    .map((parts) => parts.join(''));

function expectLocated(text) {
  const spec = read(text);
  const spans = spec.findings.flatMap(({ span, related = [] }) => [span, ...related.map((each) => each.span)]);
  expect(spans.filter(({ start, end }) => !(0 <= start && start <= end && end <= text.length))).toEqual([]);
  return spec;
}

test('any cell is read or reported, and the other table is untouched', () => {
  const cells = fc.constantFrom(sameRank('source'), '{{ScanOptions/firstState}}</td>', '1 to 3', `<td>${F32}</td>`);
  fc.assert(
    fc.property(cells, soup(WORDS), (cell, words) => {
      const markup = cell.replace(/(<td>)?[^<]+/, (_, open = '') => open + words.replace(/[<\r\n]/g, ''));
      const { tables } = expectLocated(edited(cell, markup));
      expect(tables[0].inputs).toHaveLength(2);
    }),
    FUZZ,
  );
});

test('a document that is cut or spliced anywhere gives located findings', () => {
  fc.assert(
    fc.property(
      fc.nat(DOCUMENT.length),
      fc.oneof(fc.nat(40), fc.nat(DOCUMENT.length)),
      soup([...WORDS, ...MARKUP]),
      (at, cut, words) => {
        expectLocated(DOCUMENT.slice(0, at) + words + DOCUMENT.slice(at + cut));
      },
    ),
    FUZZ,
  );
});

test.each([
  ['brackets in a cell', sameRank('source'), `${'('.repeat(20_000)}1${')'.repeat(20_000)}`, 'table-structure'],
  ['tags in a cell', sameRank('source'), '<b>'.repeat(20_000), 'table-structure'],
  ['a WebIDL type', 'sequence<long>', `${'sequence<'.repeat(20_000)}long${'>'.repeat(20_000)}`, 'idl-syntax'],
])('refuses deeply nested %s', (_, from, to, rule) => {
  expect(read(edited(from, to)).findings.map((finding) => finding.rule)).toContain(rule);
});
