import { expect, test } from 'vitest';
import { prove } from '../../../src/engine/prove/prove.js';
import { boundsFor } from '../../../src/model/report.js';
import { checkSpecification } from '../../support/check.js';
import { specOf } from '../../support/operators.js';
import { each, give, need, when, withBody } from './prose-steps.js';

const FUNCTIONS = `functions:
  most: {parameters: [], steps: "return 12"}
  differs: {parameters: [list, count], steps: "return size(list) != count"}
`;

function check(steps, description = {}) {
  const spec = specOf(
    { attributes: { axes: 'list of uint' }, steps: [...steps, 'return x'], ...description },
    FUNCTIONS,
  );
  const { operators, findings } = checkSpecification(spec);
  return { ...operators[0], findings: findings.filter(({ severity }) => severity === 'error') };
}

test('an operator passes although each accepted call goes through a list that is too long for the bounded prover', () => {
  const steps = ['require n > 20', 'require all([i < n for i in range(n)])'];
  expect(check(steps, { attributes: { n: 'uint' } })).toMatchObject({ verdict: 'passed', ranks: 'all' });
});

const refused = ({ findings }) =>
  findings.map(({ rule, message }) => `${rule}: ${message.replace(/^The table allows (.*), but .*/, '$1')}`);

test.each([
  [['require x.rank <= 4'], '5 or higher'],
  [['require x.rank <= 8'], '9 or higher'],
  [['require x.rank < 50'], '50 or higher'],
  [['require x.rank <= 64'], '65 or higher'],
  [['require x.rank <= 255'], '256 or higher'],
  [['require x.rank != 7'], '7'],
  [['require x.rank not in [7, 9] and x.rank < 20'], '7, 9, 20 or higher'],
  [['require size(x.shape) <= 8'], '9 or higher'],
  [['require x.rank <= most()'], '13 or higher'],
  [['require differs(x.shape, 11)'], '11'],
  [['let odd = 10', 'let rank = x.rank', 'require rank != odd'], '10'],
  [['require x.rank <= 3 * 3'], '10 or higher'],
  [['require size(axes) == x.rank', 'require size(axes) <= 8'], '9 or higher'],
  [['require size(axes) == x.rank', 'require size(axes) != 8'], '8'],
  [['require size(axes) == 2 * x.rank', 'require size(axes) <= 16'], '9 or higher'],
])('%j never accepts rank %s', (steps, ranks) => {
  const result = check(steps);
  expect(refused(result)).toEqual([`never-accepted: x to have rank ${ranks}`]);
  expect(result.findings[0].related[0].message).toBe('rejected at');
});

test.each([
  'require x.rank <= 8 or size(axes) == 1',
  'require size(axes) <= 8',
  'require x.rank == 0 or x.shape[0] <= 8',
  'require x.rank != 40 or x.shape[39] == 3',
])('`%s` leaves each rank a call', (step) => {
  expect(check([step])).toMatchObject({ verdict: 'passed', ranks: 'all' });
});

test('a cap is no fault where the cell has it too', () => {
  const capped = (ranks) => check(['require x.rank <= 12'], { inputs: { x: ranks } });
  expect(capped('0 to 12')).toMatchObject({ verdict: 'passed', ranks: 'all' });
  expect(refused(capped('0 to 20'))).toEqual(['never-accepted: x to have rank 13 or higher']);
});

test('a cap is reported once for inputs of the same rank', () => {
  const result = check(['require y.rank <= 8'], { inputs: { x: 'N', y: 'same as x' } });
  expect(refused(result)).toEqual(['never-accepted: x to have rank 9 or higher']);
});

test('a rank with neither a call nor a proof of rejection leaves a pass within the bounds', () => {
  const steps = ['require x.rank != 9 or size(axes) == 500'];
  expect(check(steps)).toMatchObject({ verdict: 'passed', ranks: 6 });
});

test('a rank that prose rejects in a branch is never accepted', () => {
  const { spec, operator } = withBody([when('x.rank == 7', [need('false')]), give('x')], {});
  expect(prove(spec, operator, boundsFor(6)).refusals).toEqual([expect.objectContaining({ value: 7 })]);
});

test('a cap on the index of a loop leaves no pass for all ranks', () => {
  const { spec, operator } = withBody([each('i', 'range(x.rank)', need('i < 8')), give('x')], {});
  const { refusals, allRanks } = prove(spec, operator, boundsFor(6));
  expect(refusals.length > 0 || !allRanks).toBe(true);
});
