import { expect, test } from 'vitest';
import { lineAround, textOf } from '../../src/base/source.js';
import {
  ANY,
  DOCUMENT,
  edited,
  F32,
  I8,
  MIX_TABLE,
  N,
  read,
  SCAN_TABLE,
  sameRank,
  sameType,
  table,
} from '../support/document.js';

const row = (name) => new RegExp(`  <tr>\\n    <td>${name.replace(/\W/g, '\\$&')}.*?</tr>\\n`, 's').exec(DOCUMENT)[0];
const SOURCE_RANKS = `1 to ${N}`;

test('a sound document has no finding', () => {
  expect(read().findings).toEqual([]);
});

/** Each case is one edit, and gives one finding: its rule, a part of its line, and a part of its message. */
const CASES = {
  'table-structure': [
    ['id=limits-scan', 'id=limits-mix', 'Net/scan', 'Another table has the id'],
    ['id=limits-scan', 'id==limits-scan', 'id==', 'malformed'],
    ['id=limits-scan ', '', '<table class', 'has no id'],
    [SCAN_TABLE, SCAN_TABLE.replace('</table>', ''), 'limits-scan', 'never closed'],
    [SCAN_TABLE, '', 'scan(Value source', 'scan() has no table'],
    [SCAN_TABLE, `${SCAN_TABLE}\n${SCAN_TABLE.replace('limits-scan', 'again')}`, 'id=again', 'another table too'],
    [' link-for="Net/scan(source, axis, options)"', '', 'limits-scan', 'no `link-for`'],
    ['1 to 3</td>', '1 to 3</td></td>', '</td></td>', 'closes nothing'],
    ['1 to 3</td>', '1 to 3</td>\n  <tr>', '<tr>', 'row is empty'],
    ['1 to 3</td>', '1 to 3</td> oops', 'oops', 'in no cell'],
    ['    <td>1 to 3</td>\n', '', '<tr>', 'Add its required ranks'],
    ['<td>1 to 3</td>', '<td>1 to 3</td><td>2</td>', '<tr>', 'has 6 cells'],
    ['<td>1 to 3</td>', '<td colspan=2>1 to 3</td>', '<tr>', 'has 6 cells, counting each `colspan`'],
    ['      <th>[=/required ranks=]</th>\n', '', '<tr>', 'no column for required ranks'],
    ['<th>[=/required ranks=]', '<th>[=/allowed ranks=]', 'allowed ranks', 'not the heading'],
    ['<th>[=/allowed ranks=]', '<th>disallowed ranks', '<tr>', 'no column for allowed ranks'],
    ['<th>operand</th>', '<th>operand</th><th>operand</th>', 'operand', 'not the heading'],
    ['</caption>', '</caption>\n<caption>Again</caption>', 'Again', 'second caption'],
    ['<thead>', '<thead><tr>', '<thead>', 'row is empty'],
    [row('{{right}}'), '', 'limits-mix', 'no row for the operand `right`'],
    [row('*output*'), '', 'limits-mix', 'no row for the output'],
    ['<td>{{right}}', '<td>{{left}}', '<td>{{left}}', 'two rows for `left`. Did you mean `right`?'],
    ['<td>{{right}}', '<td>{{right}} or so', 'or so', 'must name one operand'],
    [SOURCE_RANKS, `2 or ${N}`, '2 or', 'cannot be read as ranks'],
    [SOURCE_RANKS, '7 to 2', '7 to 2', 'is empty'],
    [SOURCE_RANKS, 'TODO', 'TODO', 'cannot be read as ranks'],
    [SOURCE_RANKS, 'given as 7 in the steps', 'given as', 'cannot be read as ranks'],
    [ANY, `given as ${F32} in the steps`, 'given as', 'cannot be read as data types'],
    [SOURCE_RANKS, '', '<td></td>', 'is empty'],
    [SOURCE_RANKS, sameRank('source'), 'same as', 'back to `source`'],
    [SOURCE_RANKS, sameRank('axis'), '{{axis}}', 'not an operand'],
    [sameRank('source'), "{{source}}'s [=Value/shape=]", 'shape', 'cannot be read as ranks'],
    [sameRank('source'), 'sum of {{source}}', 'sum of', 'cannot be read as ranks'],
    [sameRank('source'), '1 if {{source}} is greater than 2, otherwise 2', '1 if', 'cannot be read as ranks'],
    [sameRank('source'), sameType('source'), 'same type', 'belongs in the other column'],
    ['1 to 3', "1 to {{source}}'s [=Value/rank=]", 'rank=]', 'cannot depend on a call'],
    [ANY, 'TODO', 'TODO', 'cannot be read as data types'],
    [ANY, sameType('right'), '{{right}}', 'from `left` and `right` back'],
    [`${F32}, ${I8}`, `${F32}, ${F32}`, F32, 'twice'],
  ],
  'unknown-name': [
    [I8, '{{Kind/"i4"}}', '"i4"', 'not in `Kind`'],
    [sameType('left'), sameType('lefts'), 'lefts', 'Did you mean `left`?'],
    ["{{right}}'s", "{{source}}'s", 'maximum', 'no argument of mix()'],
    ['keepLast}} is', 'keepAll}} is', 'keepAll', '`keepAll`'],
    ['boolean keepLast', 'bool keepLast', 'bool', 'the type `bool`'],
    ['edge = "hold"', 'edge = "held"', 'held', 'Did you mean `hold`?'],
  ],
  signature: [
    [
      'link-for="Net/scan(source, axis,',
      'link-for="Net/scan(source,',
      '<table',
      'declares `scan(source, axis, options)`',
    ],
    ['for {{Net/scan()}}</caption>', 'for {{Net/mix()}}</caption>', 'caption', 'The caption names `mix`'],
    ['<td>{{right}}', '<td>{{other}}', 'other', 'no operand of mix(). Did you mean `right`?'],
    ['<td>{{right}}', "<td>{{right}}'s [=list/items=]", 'items', 'declares one operand'],
    ['<td>{{ScanOptions/firstState', '<td>{{Options/firstState', '{{Options/', 'Write {{ScanOptions/firstState}}'],
    ['<td>{{ScanOptions/firstState', '<td>{{firstState', '{{firstState', 'Write {{ScanOptions/firstState}}'],
    [I8, '{{Edge/"i8"}}', 'Edge', 'Write {{Kind/"i8"}}'],
    [row('*output*'), row('*output*') + row('*output*').replace('*output*', '*more*'), 'more', 'returns one `Value`'],
    ['dfn-for="Net/scan(source, axis,', 'dfn-for="Net/scan(source, axes,', '<div', 'scan(source, axes, options)'],
    [', Net/blend(left, right, options)" dfn', '" dfn', '<div', 'leaves out blend()'],
    ['        - <dfn>axis</dfn>: an {{unsigned long}} scalar.\n', '', '<div', 'leaves out `axis`'],
    ['<dfn>source</dfn>', '<dfn>tensor</dfn>', 'tensor', 'Did you mean `source`?'],
    ['<dfn>right</dfn>', '<dfn>left</dfn>', 'other side', '`left` twice'],
    ['optional {{ScanOptions}}', 'optional {{Options}}', '{{Options}}', 'the WebIDL gives `ScanOptions`'],
    ['an {{unsigned long}}', 'an optional {{unsigned long}}', 'axis', 'the WebIDL requires it'],
    ['[=sequence=]<{{Value}}>', 'a {{Value}}', 'Returns', 'gives `sequence<Value>`'],
    ['{{ScanOptions}} has', '{{Options}} has', 'has the following', 'introduces the members of `Options`'],
    ['and {{Net/blend()}}:', 'and {{Net/scan()}}:', 'has the following', 'the member for scan()'],
    ['<dfn>decay', '<dfn>delay', 'delay', 'Did you mean `decay`?'],
    ['<dfn>blend', '<dfn>mix', '<dfn>mix', 'described as that for blend()'],
    ['What {{Net/blend()}}', 'What {{Net/mix()}}', '<dfn>blend', 'described as that for mix()'],
    ['    : <dfn>decay</dfn>\n', '', 'double decay', 'no list of its members'],
    ['    : <dfn>decay</dfn>\n', '    : <dfn>decay</dfn>\n    : <dfn>edge</dfn>\n', '<dfn>edge', 'defined twice'],
    ['  Range right;\n', '', 'dictionary PairLimits', 'lacks `right`'],
    ['  Range output1;\n', '', 'dictionary ScanLimits', 'lacks `output1`'],
    ['  Range source;\n', '  Range source;\n  Range extra;\n', 'dictionary ScanLimits', 'has `extra`'],
    ['PairLimits blend', 'ScanLimits blend', 'ScanLimits blend', 'lacks `left`, `right` and `output`'],
    ['PairLimits blend', 'PairLimit blend', 'PairLimit blend', 'Did you mean `PairLimits`?'],
    ['dictionary Range {', 'dictionary Range { long a; long a;', 'long a', 'declared twice'],
    ['dictionary Range {', 'dictionary Range {}; dictionary Range {', 'Range', 'declared twice'],
    ['options)/axis}}', 'options)/axes}}', 'axes', 'no argument of scan()'],
    ['{{Net/scan(source, axis, options)/', '{{Net/scan(source, options)/', 'Where', 'declares `scan(source, axis'],
    ['One side.', 'See {{Net/scam()}}.', 'scam', 'Did you mean `scan`?'],
    ['fast {{ScanOptions/firstState', 'fast {{ScanOptions/first', 'fades', 'no member of `ScanOptions`'],
    ['{{Edge/"wrap"}}', '{{Edge/"warp"}}', 'warp', 'not in `Edge`'],
  ],
  'doc-rank': [
    ['What to scan.', 'The 0-D input tensor.', '<dfn>source', 'does not allow rank 0'],
    ['Where to start', 'The initial 2-D state', '<dfn>firstState', 'calls `firstState` 2-D'],
  ],
  'idl-syntax': [
    ['dictionary PairLimits {', '', 'Range left', 'not valid WebIDL'],
    ['  Range output;\n};', '  Range output;\n}', '}', 'A semicolon must follow'],
  ],
  'doc-unknown-name': [['Both sides in one.', 'It starts from firstState.', 'starts from', 'an operand of scan()']],
};

const described = Object.entries(CASES).flatMap(([rule, cases]) =>
  cases.map(([from, to, line, message]) => ({ rule, from, to, line, message })),
);

test.each(described)('$rule: $message', ({ rule, from, to, line, message }) => {
  const found = read(edited(from, to)).findings.map((finding) => ({
    rule: finding.rule,
    line: textOf(lineAround(finding.span)),
    message: finding.message,
  }));
  expect(found).toEqual([{ rule, line: expect.stringContaining(line), message: expect.stringContaining(message) }]);
});

test('a described rank that the table allows is no finding', () => {
  expect(read(edited('What to scan.', 'The 2-D input, unlike a 0-D one.')).findings).toEqual([]);
});

test('a misnumbered output is a finding', () => {
  const messages = read(edited('*outputs[1]*', '*outputs[2]*')).findings.map(({ message }) => message);
  expect(messages).toEqual([expect.stringContaining('output number 1')]);
});

test("a link to another operator's option of the same name is a finding", () => {
  const shared = edited('dictionary Range', 'dictionary MixOptions { double decay; }; dictionary Range')
    .replaceAll('optional Options', 'optional MixOptions')
    .replace('optional {{Options}}', 'optional {{MixOptions}}');
  expect(read(shared).findings).toEqual([]);
  expect(read(edited('How far', '{{MixOptions/decay}}', shared)).findings).toMatchObject([
    { rule: 'signature', ops: ['scan'], message: expect.stringContaining('Write {{ScanOptions/decay}}') },
  ]);
});

test('an operator with no member in the limits dictionary is a finding', () => {
  const text = edited('  ScanLimits scan;\n', '', edited('    : <dfn>scan</dfn>\n', ''));
  expect(read(text).findings).toMatchObject([{ rule: 'signature', ops: ['scan'] }]);
});

test("one fault in a family's table is one finding, for all its members", () => {
  expect(read(edited(MIX_TABLE, MIX_TABLE.replace(N, '?'))).findings).toMatchObject([{ ops: ['mix', 'blend'] }]);
});

test('an index of the operators that omits one is a finding', () => {
  const names = [...'abcdefghijkl'];
  const index = (listed) => `<table><tr><td>${listed.map((name) => `{{Net/${name}()}}`).join(', ')}</table>`;
  const text = `<script type=idl>enum Kind { "f32" };
    interface Net { ${names.map((name) => `Value ${name}(Value x);`).join('\n')} };</script>
    ${table(
      'all',
      names.map((name) => `${name}(x)`),
      [
        ['{{x}}', F32, F32, N, '1'],
        ['*output*', F32, F32, N, '1'],
      ],
    )}`;
  expect(read(text + index(names)).findings).toEqual([]);
  expect(read(text + index(names.slice(0, 3))).findings).toEqual([]);
  expect(read(text + index(names.slice(1))).findings).toMatchObject([{ rule: 'doc-missing', ops: ['a'] }]);
});
