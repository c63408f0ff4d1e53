import { describe, expect, test } from 'vitest';
import { parseNumber } from '../../../src/base/number.js';
import { positionOf, textOf } from '../../../src/base/source.js';
import { printCell } from '../../../src/model/print.js';
import { ANY, DOCUMENT, edited, F32, MIX_TABLE, N, read, SCAN_TABLE, sameType } from '../../support/document.js';

const rowsOf = ({ inputs, outputs }) =>
  [...inputs, ...outputs].map((row) => `${row.name}: ${printCell(row.types)}; ${printCell(row.ranks)}`);
const outline = (spec) => ({
  tables: spec.tables.map(rowsOf),
  ops: [...spec.operators.keys()],
  findings: spec.findings.map(({ message }) => message),
});

describe('WebIDL', () => {
  test('finds the interfaces and the data types by their use', () => {
    expect(read()).toMatchObject({
      title: 'Little Nets',
      dataTypes: ['f32', 'i8', 'u8'],
      links: { interface: 'Net', tensorInterface: 'Value', dataTypeEnum: 'Kind', url: 'https://example.org/nets/' },
      findings: [],
    });
    expect([...read().operators.keys()]).toEqual(['mix', 'blend', 'scan']);
  });

  test('gives positional arguments, then options with exact defaults', () => {
    const { parameters, options } = read().operators.get('scan');
    const window = { kind: 'union', members: [{ kind: 'uint' }, { kind: 'list', item: { kind: 'int' } }] };
    expect(options).toEqual({ name: 'options', dictionary: 'ScanOptions' });
    expect(parameters.map(({ span, ...rest }) => ({ ...rest, name: textOf(span) }))).toMatchObject([
      { name: 'source', type: { kind: 'tensor' }, optional: false, inOptions: false },
      { name: 'axis', type: { kind: 'uint' }, optional: false, inOptions: false },
      { name: 'firstState', type: { kind: 'tensor' }, optional: true, inOptions: true },
      { name: 'keepLast', type: { kind: 'bool' }, optional: true, inOptions: true, default: false },
      {
        name: 'edge',
        type: { kind: 'enum', values: ['wrap', 'hold'] },
        optional: true,
        inOptions: true,
        default: 'hold',
      },
      { name: 'decay', type: { kind: 'float' }, optional: true, inOptions: true, default: parseNumber('0.7') },
      { name: 'window', type: window, optional: true, inOptions: true },
      { name: 'label', type: { kind: 'string' }, optional: true, inOptions: true, default: '' },
    ]);
  });

  test('reads <pre class=idl>, with its entities', () => {
    const text = DOCUMENT.replace(
      /<script type=idl>(.*?)<\/script>/gs,
      (_, idl) => `<pre class="idl">${idl.replaceAll('<', '&lt;')}</pre>`,
    );
    expect(outline(read(text))).toEqual(outline(read()));
  });

  test('a syntax error loses one member, and causes no other finding', () => {
    const spec = read(edited('Value blend(Value left, Value', 'Value blend(Value left Value'));
    expect([...spec.operators.keys()]).toEqual(['mix', 'scan']);
    expect(spec.findings.map(({ rule, span }) => [rule, textOf(span).slice(0, 11)])).toEqual([
      ['idl-syntax', 'Value blend'],
    ]);
  });

  test('typedefs and inheritance that form a cycle end', () => {
    const cyclic = edited(
      'dictionary Options {',
      'typedef (A or sequence<A>) A; dictionary Options : ScanOptions { A a;',
    );
    expect(read(cyclic).operators.size).toBe(3);
  });
});

describe('tables', () => {
  test('reads every column, with its place', () => {
    const [mix, scan] = read().tables;
    expect(rowsOf(mix)).toEqual([
      'left: any; N',
      'right: same as left; N',
      'output: same as left; max(left.rank, right.rank)',
    ]);
    expect(mix.ops).toEqual(['mix', 'blend']);
    expect(textOf(scan.span)).toBe(SCAN_TABLE);
    expect(scan.inputs[0]).toMatchObject({ requiredTypes: { types: ['f32'] }, requiredRanks: { min: 1, max: 3 } });
    expect(textOf(scan.inputs[0].ranks.span)).toBe(`1 to ${N}`);
    expect(scan.inputs[1].dictionary).toBe('ScanOptions');
    expect(scan.outputs[1].when).toMatchObject({ kind: 'name', name: 'keepLast' });
  });

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['trailing spaces', (text) => text.replaceAll('\n', '  \n')],
    [
      'no-break spaces',
      (text) => text.replace(/<td>.*<\/td>/g, (cell) => cell.replace(/ (?=to|is|and|\{)/g, '\u00a0')),
    ],
    ['omitted end tags', (text) => text.replace(/<\/t[dhr]>/g, '')],
    ['upper-case tags', (text) => text.replace(/<\/?t(able|[dhr])\b/g, (tag) => tag.toUpperCase())],
    ['comments in cells', (text) => text.replaceAll('</td>', '<!-- </td> 7 --></td>')],
  ])('reads the same, on the same lines, with %s', (_, save) => {
    const lines = ({ tables }) => tables.flatMap(({ inputs }) => inputs.map(({ ranks }) => positionOf(ranks.span)));
    expect(outline(read(save(DOCUMENT)))).toEqual(outline(read()));
    expect(lines(read(save(DOCUMENT)))).toEqual(lines(read()));
  });

  test.each([
    ['a comment', `<!--\n${MIX_TABLE}\n-->`],
    [
      'an example',
      `<div class="example"><div>A</div>\n${MIX_TABLE}\n<pre class=idl>partial interface Net { Value toy(Value x); };</pre></div>`,
    ],
    ['a code block', `<pre highlight=html>\n${MIX_TABLE}\n</pre>\n\`\`\`html\n${MIX_TABLE}\n\`\`\``],
    ['a code span', 'Write `<!--` or `<table id=limits-mix>`.'],
    ['a table of something else', '<table><tr><th>Kind<th>Bytes<tr><td>f32<td>4</table>'],
  ])('skips %s', (_, text) => {
    expect(outline(read(edited(MIX_TABLE, `${text}\n\n${MIX_TABLE}`)))).toEqual(outline(read()));
  });

  test.each([
    ['2 or greater', '2 to N'],
    ['&gt; 1', '2 to N'],
    ['at least 3', '3 to N'],
    ['n', 'N'],
    ['Same as *source*', 'same as source'],
    ["same as {{source}}'s elements", 'same as source'],
    ["{{ScanOptions/window}}'s [=list/size=]", 'size(window)'],
    ["{{source}}'s [=Value/rank=] - 1 to {{source}}'s [=Value/rank=]", 'source.rank - 1 to source.rank'],
    ["0 to {{source}}'s [=Value/rank=], depending on {{axis}}", '0 to source.rank'],
    [
      "*source*'s [=Value/rank=] - *source*'s [=Value/shape=][-1]",
      'source.rank - source.shape[size(source.shape) - 1]',
    ],
    ['the larger of the rank of {{source}} and 2', 'max(source.rank, 2)'],
    ['specified as part of operation steps', 'specified as part of operation steps'],
  ])('reads the rank cell %s', (cell, expected) => {
    const { tables, findings } = read(edited('[=/same rank as|same as=] {{source}}', cell));
    expect(findings).toEqual([]);
    expect(printCell(tables[1].outputs[0].ranks)).toBe(expected);
  });

  test('reads three columns, and one row for several outputs', () => {
    const old = `<table id=old link-for="Net/scan(source, axis, options)">
      <tr><th>input operand<th>[=/allowed data types=]<th>[=/allowed ranks=]
      <tr><td>{{source}}<td>${ANY}<td>3
      <tr><td>{{ScanOptions/firstState}}<td>{{source}}<td>1
      <tr><td>*outputs*<td>${sameType('source')}<td>3 (and 1, if {{ScanOptions/keepLast}} is true)</table>`;
    const { tables, findings } = read(edited(SCAN_TABLE, old));
    expect(findings).toEqual([]);
    expect(rowsOf(tables[1])).toEqual([
      'source: any; 3',
      'firstState: same as source; 1',
      'outputs[0]: same as source; 3',
      'outputs[1]: same as source; 1',
    ]);
    expect(tables[1].outputs.map(({ when }) => when?.name)).toEqual([undefined, 'keepLast']);
  });

  test('a row that lacks a cell keeps the others in their columns', () => {
    const { tables, findings } = read(edited(`<td>${F32}</td>\n    <td>${F32}</td>`, `<td>${F32}</td>`));
    expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('Add its required data types.')]);
    expect(tables[1].inputs[0]).toMatchObject({ ranks: { min: 1 }, requiredRanks: { min: 1, max: 3 } });
  });

  test("a family's table says nothing to a member about an operand that it lacks", () => {
    const { operators } = read(edited('blend(Value left, Value right,', 'blend(Value left,'));
    expect(rowsOf(operators.get('blend').table)).toEqual(['left: any; N', 'output: same as left; ']);
    expect(rowsOf(operators.get('mix').table)).toHaveLength(3);
  });

  test('names that objects inherit are ordinary', () => {
    const text = DOCUMENT.replaceAll('left', 'valueOf').replaceAll('blend', 'hasOwnProperty');
    expect(read(text).findings).toEqual([]);
    expect(read(text).tables[0].inputs[0].name).toBe('valueOf');
  });
});

test.each([
  '',
  'Dear editor,',
  '<html><table><tr><td>1</table>',
  '<script type=idl>interface A { long f(); };</script>',
])('%j is not a specification', (text) =>
  expect(read(text).findings.map(({ rule }) => rule)).toEqual(['not-a-specification']),
);

test('keeps a caption that says more than its methods', () => {
  const captions = ({ tables }) => tables.map(({ caption }) => caption);
  expect(captions(read())).toEqual([undefined, undefined]);
  const text = DOCUMENT.replace('{{Net/scan()}}</caption>', '{{Net/scan()}}, in <em>either</em> direction</caption>');
  expect(captions(read(text))).toEqual([undefined, 'Tensor limits for scan(), in either direction']);
});
