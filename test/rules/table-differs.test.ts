import { expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { tableDiffers } from '../../src/rules/table-differs.js';
import { edited, F32, I8, read, SCAN_TABLE, sameRank, sameType } from '../support/document.js';

test('names both cells', () => {
  const [finding, ...others] = tableDiffers(read(edited('1 to 3', '0 to 3')), read());
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ rule: 'table-differs', ops: ['scan'], operand: 'source' });
  expect(finding.message).toContain('The required ranks of `source` are `0 to 3` here, but `1 to 3` in the document.');
  expect([finding.span, finding.related[0].span].map(textOf)).toEqual(['0 to 3', '1 to 3']);
});

test('names a table that one side lacks', () => {
  const without = read(edited(SCAN_TABLE, ''));
  expect(tableDiffers(read(), without)[0].message).toContain('Put <table id=limits-scan></table> where it belongs');
  expect(tableDiffers(without, read())[0].message).toContain('an operator that is not defined');
});

test('two wordings of one set agree', () => {
  expect(tableDiffers(read(), read(edited(`${F32}, ${I8}`, `${I8}, ${F32}`)))).toEqual([]);
});

test.each([
  ['types', sameType],
  ['ranks', sameRank],
])('"same as" an optional input differs from "same as" the input whose %s it has', (column, same) => {
  const tied = edited(`${F32}</td>\n    <td>1</td>`, `${F32}</td>\n    <td>${sameRank('source')}</td>`);
  const [before, after] = tied.split('*outputs[0]*');
  const loose = `${before}*outputs[0]*${edited(same('source'), same('ScanOptions/firstState'), after)}`;
  const message = expect.stringContaining(`${column} of \`outputs[0]\` are \`same as firstState\` here`);
  expect(tableDiffers(read(loose), read(tied))).toMatchObject([{ message }]);
});
