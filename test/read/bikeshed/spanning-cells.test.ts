import { expect, test } from 'vitest';
import { proseDocument, readText } from '../../support/prose.js';

const DOCUMENT = proseDocument('1. Return |input|.');
const SPANNED = DOCUMENT.replace('<td>1 to 3', '<td rowspan=2>1 to 3');

test('a cell that spans rows stands in each', () => {
  const { spec, findings } = readText(SPANNED.replace('<td>1\n', '\n'));
  expect(findings).toEqual([]);
  expect(spec.operators.get('fold').table.inputs[1].ranks).toMatchObject({ min: 1, max: 3 });
});

test('a row that a cell from above makes too long is reported', () => {
  expect(readText(SPANNED).findings).toEqual([expect.stringMatching(/^table-structure fold <tr><td>{{FoldOptions/)]);
});

test('a cell that spans columns stands in each', () => {
  const { spec, findings } = readText(
    DOCUMENT.replace('<td>same as {{input}}<td>1\n', '<td colspan="2">same as {{input}}\n'),
  );
  expect(findings).toEqual([]);
  expect(spec.operators.get('fold').table.inputs[1]).toMatchObject({ types: { as: 'input' }, ranks: { as: 'input' } });
});

test.each(['colspan=1', 'colspan=0', 'rowspan=x'])('%s spans nothing', (attribute) => {
  expect(readText(DOCUMENT.replace('<td>1 to 3', `<td ${attribute}>1 to 3`)).findings).toEqual([]);
});
