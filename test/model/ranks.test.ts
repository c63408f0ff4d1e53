import { describe, expect, test } from 'vitest';
import { ranksEffect } from '../../src/engine/compare/cells-effect.js';
import { operandLimits } from '../../src/model/operand-limits.js';
import { printCell } from '../../src/model/print.js';
import { parseRanks } from '../../src/read/bikeshed/tables/parse-cell.js';
import { checkSpecification } from '../support/check.js';
import { answer, found, read } from '../support/definitions.js';

const definition = (ranks, { steps = '', output = 'same as y', more = '' } = {}) =>
  read(`op: f
summary: Gives its second input.
inputs:
  x: {types: any, ranks: N}
  y: {types: any, ranks: "${ranks}"${more}}
outputs:
  output: {types: same as y, ranks: "${output}"}
steps: |
  ${steps}
  return y
`);
const rowOf = (spec) => ({ ...spec, table: spec.tables[0], row: spec.tables[0].inputs[1], absent: [] });
const errorsIn = (spec) => checkSpecification(spec).findings.filter(({ rule }) => !rule.startsWith('doc-'));
const ofRank = (rank) => `float32[${Array(rank).fill(1)}]`;

describe('a rank cell with alternatives', () => {
  test.each([
    ['2 or 4', [2, 4]],
    ['4 or 0 to 1 or 6 to N', [0, 1, 4, 6, 7]],
    ['0 or x.rank', [0, 3]],
    ['1 or x.rank + 1 to 5', [1, 4, 5]],
    ['(if x.rank > 2 then 1 else 2) or 7', [1, 7]],
  ])('%s allows exactly its ranks, is printed as written, and is proved', (ranks, allowed) => {
    const spec = definition(ranks);
    const isAccepted = (rank) => !answer(spec, `f(${ofRank(3)}, ${ofRank(rank)})`).startsWith('rejected');
    expect([0, 1, 2, 3, 4, 5, 6, 7].filter(isAccepted)).toEqual(allowed);
    expect(printCell(rowOf(spec).row.ranks)).toBe(ranks);
    expect(errorsIn(spec)).toEqual([]);
  });

  test.each([
    ['2 to 4', { output: '2 or 4' }, 'output-rank', 'rank 3'],
    ['2 or 30', { output: '0 to 29' }, 'output-rank', 'rank 30'],
    ['0 to x.rank', { output: '0 or x.rank' }, 'output-rank', 'rank 1'],
    ['2 or 4', { steps: 'require y.rank < 4' }, 'never-accepted', 'to have rank 4,'],
    ['2 or 20', { steps: 'require y.rank < 4' }, 'never-accepted', 'to have rank 20,'],
    ['0 or x.rank + 1', { steps: 'require y.rank == 0' }, 'never-accepted', 'to have rank 1'],
    ['2 or 4', { more: ', required: {ranks: 2 to 4}' }, 'required-limits', 'only 2 or 4'],
  ])('%s with %j is an error', (ranks, rest, rule, words) => {
    expect(errorsIn(definition(ranks, rest))).toMatchObject([{ rule, message: expect.stringContaining(words) }]);
  });

  test('is suggested where the steps leave a gap', () => {
    const [finding] = errorsIn(definition('2 to 4', { steps: 'require y.rank != 3' }));
    expect(finding.suggestion.edits[0].text).toBe('2 or 4');
  });

  test.each([
    ['2 or 3', '2 to 3', 'none'],
    ['2 or 4', '2 to 4', 'widens'],
    ['0 to x.rank', '0 or x.rank', 'narrows'],
    ['1 or 3', '1 or 4', 'shifts'],
  ])('%s to %s has the effect %s', (old, now, effect) => {
    expect(ranksEffect(rowOf(definition(old)), rowOf(definition(now)))).toBe(effect);
  });

  test.each([
    ['4 or 2', '', { min: 2, max: 4 }],
    ['2 or x.rank', '', { min: 0 }],
    ['1 or 3 to N', ', required: {ranks: 1 or 3}', { min: 1, max: 3 }],
  ])('%s%s has the least range that covers it as its limits', (ranks, more, range) => {
    const { table, row, ...spec } = rowOf(definition(ranks, { more }));
    expect(operandLimits(spec, table, row).rankRange).toEqual(range);
  });

  test.each([
    ['2, 3', '`2 or 3`'],
    ['0 or same as x', '`x.rank`'],
    ['N or 2', 'only end a range'],
    ['0 or 4 to 2', '`2 to 4`'],
    ['0 or 1.5', 'not a rank'],
  ])('%s is refused with advice', (ranks, advice) => {
    expect(found(definition(ranks))).toEqual([['invalid-cell', expect.any(String), expect.stringContaining(advice)]]);
  });

  test.each([
    ['2 or 3', '2 or 3'],
    ['either 1, 2, or 4', '1 or 2 or 4'],
    ['0 or 2 or more', '0 or 2 to N'],
    ["0 or {{x}}'s rank", '0 or x.rank'],
    ['1 to 2 or 4 to N', '1 to 2 or 4 to N'],
    ['2 or more', '2 to N'],
  ])('"%s" in a document reads as %s', (markup, cell) => {
    expect(printCell(parseRanks({ markup, span: definition('N').tables[0].span }))).toBe(cell);
  });
});
