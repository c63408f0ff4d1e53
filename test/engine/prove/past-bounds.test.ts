import { describe, expect, test } from 'vitest';
import { prove } from '../../../src/engine/prove/prove.js';
import { boundsFor } from '../../../src/model/report.js';
import { checkSpecification } from '../../support/check.js';
import { specOf } from '../../support/operators.js';
import { each, give, need, when, withBody } from '../ranks/prose-steps.js';

function check(steps, description = {}) {
  const { operators, findings } = checkSpecification(specOf({ steps, ...description }));
  const errors = findings.filter(({ severity }) => severity === 'error');
  const brief = ({ rule, message, call }) => {
    if (rule === 'never-accepted') return message.replace(/^The table (?:allows )?(.*?), but .*/, '$1');
    const { xs, x } = call.args;
    return `${rule} at ${xs ? `${xs.length} operands` : `rank ${x.shape.length}`}`;
  };
  return { ...operators[0], errors, found: errors.map(brief).sort() };
}

const ALL = { verdict: 'passed', ranks: 'all' };
const variadic = (ranks) => ({ xs: ['same as xs', ranks, 'variadic: true'] });
const SIZES = '[t.shape[0] for t in xs]';

describe('a number that the steps compare with nothing', () => {
  test.each([
    ['return tensor(x.type, concat(repeat(1, 100 - x.rank), x.shape))', 'N', 'step-fault at rank 101'],
    ['return tensor(x.type, [65 - x.rank])', 'N', 'step-fault at rank 65'],
    ['return tensor(x.type, [900 - x.rank])', 'N', 'step-fault at rank 900'],
    ['return tensor(x.type, take(x.shape, cast(x.rank, uint8)))', 'same as x', 'output-rank at rank 256'],
  ])('%s', (step, output, finding) => {
    expect(check([step], { inputs: { x: ['any', 'N'] }, output }).found).toEqual([finding]);
  });

  test.each(['[2 for d in x.shape]) <= 1000000', '[d + 1 for d in x.shape]) <= 9223372036854775807'])(
    'product(%s caps the rank, so there is no pass for all ranks',
    (limit) => {
      const described = { inputs: { x: ['any', 'N'] }, output: 'N' };
      expect(check([`require product(${limit}`, 'return x'], described)).toMatchObject({ verdict: 'passed', ranks: 6 });
    },
  );
});

describe('counts of operands', () => {
  test.each([
    ['size(xs) == 5 and xs[0].rank == 7', 5],
    ['size(xs) == 7 and xs[6].rank == 30', 7],
  ])('are tried together with high ranks: %s', (condition, count) => {
    const steps = [`return tensor(xs[0].type, if ${condition} then [1] else [])`];
    expect(check(steps, { inputs: variadic('N'), output: '0' }).found).toEqual([`output-rank at ${count} operands`]);
  });

  test.each([
    [[`return tensor(xs[0].type, ${SIZES})`], '1 to 4', 'output-rank at 5 operands'],
    [[`return tensor(xs[0].type, ${SIZES})`], '1 to 40', 'output-rank at 41 operands'],
    [['let _a = 1 / (size(xs) - 3 * 9)', 'return xs[0]'], '1', 'step-fault at 27 operands'],
    [['return if size(xs) == 1000 then tensor(xs[0].type, []) else xs[0]'], '1', 'output-rank at 1000 operands'],
    [['let _a = [1, 2, 3, 4, 5, 6, 7, 8, 9][size(xs) - 1]', 'return xs[0]'], '1', 'step-fault at 10 operands'],
    [
      [`require max(${SIZES}) <= 500000000`, `return tensor(xs[0].type, [sum(${SIZES})])`],
      '1',
      'step-fault at 5 operands',
    ],
    [
      [`require max(${SIZES}) <= 10000000`, `return tensor(xs[0].type, [sum(${SIZES})])`],
      '1',
      'step-fault at 215 operands',
    ],
    [
      [`require max(${SIZES}) <= 2`, `return tensor(xs[0].type, [product(${SIZES})])`],
      '1',
      'step-fault at 31 operands',
    ],
  ])('%j into ranks %s', (steps, output, finding) => {
    expect(check(steps, { inputs: variadic('1'), output }).found).toEqual([finding]);
  });

  test.each([
    [['require size(xs) == 5', 'return xs[4]']],
    [[`require validDimension(sum(${SIZES}))`, `return tensor(xs[0].type, [sum(${SIZES})])`]],
    [[`return tensor(xs[0].type, [max(${SIZES})])`]],
    [['return xs[size(xs) - 1]']],
  ])('%j is proved for any count', (steps) => {
    expect(check(steps, { inputs: variadic('1'), output: '1' })).toMatchObject(ALL);
  });

  test('a pass that rests on the bound is not for all ranks', () => {
    const steps = [`require max(${SIZES}) <= 100`, `return tensor(xs[0].type, [sum(${SIZES})])`];
    expect(check(steps, { inputs: variadic('1'), output: '1' })).toMatchObject({ verdict: 'passed', ranks: 6 });
  });

  test('a loop of prose is followed past the bound', () => {
    const body = [each('i', 'range(size(xs))', when('i == 6', [give('tensor(xs[0].type, [])')])), give('xs[0]')];
    const { spec, operator } = withBody(body, { inputs: variadic('1'), output: '1', steps: 'return xs[0]' });
    const [{ call }] = prove(spec, operator, boundsFor(6)).counterexamples;
    expect(call.args.get('xs')).toHaveLength(7);
  });
});

describe('a first finding hides no other', () => {
  const attributes = { p: 'uint' };
  test.each([
    [['return tensor(x.type, take(x.shape, 8))'], 'output-rank at rank 9'],
    [['return tensor(x.type, take(x.shape, 10 * 10))'], 'output-rank at rank 101'],
    [['let _b = 1 / (x.rank - 20)', 'return x'], 'step-fault at rank 20'],
    [['require x.rank <= 8', 'return x'], 'x to have rank 9 or higher'],
    [['require x.rank != 2', 'return x'], 'x to have rank 2'],
  ])('%j', (steps, finding) => {
    const { found } = check(['let _a = 1 / p', ...steps], { attributes, output: 'same as x' });
    expect(found).toEqual([finding, 'step-fault at rank 0'].sort());
  });

  test('at a high count', () => {
    const steps = ['let _a = 1 / p', `return tensor(xs[0].type, ${SIZES})`];
    const { found } = check(steps, { attributes, inputs: variadic('1'), output: '1 to 6' });
    expect(found).toEqual(['output-rank at 7 operands', 'step-fault at 1 operands']);
  });

  test('after a rank or a type that is never accepted', () => {
    const { found } = check(['require x.type != int32 and x.rank != 0 and x.rank != 30', 'return x']);
    expect(found).toEqual(['x to be int32', 'x to have rank 0 or 30']);
  });

  test('a rank at which the steps always break is reported once', () => {
    expect(check(['let _a = x.shape[0]', 'return x']).found).toEqual(['step-fault at rank 0']);
  });
});

describe('what a table allows has an accepted call', () => {
  const attributes = { axes: 'list of uint' };
  test.each([
    ['x.rank != 3 * 3', '9'],
    ['x.rank != 100', '100'],
    ['x.rank != 5000 * 1000', '5000000'],
    ['2 * x.rank + 1 != 141', '70'],
    ['x.rank * x.rank != 900', '30'],
    ['sum(x.shape) <= 40', '41 or higher'],
    ['size(axes) == x.rank and distinct(axes) and all([v < 8 for v in axes])', '9 or higher'],
    ['size(axes) == x.rank and distinct(axes) and all([v < 5 * 8 for v in axes])', '41 or higher'],
    ['size(axes) == x.rank and distinct(axes) and all([v <= 20 for v in axes])', '22 or higher'],
    ['size(axes) == x.rank and distinct(axes) and max(concat(axes, [0])) <= 30', '32 or higher'],
    ['size(axes) == 2 * x.rank and size(axes) <= 100', '51 or higher'],
    ['size(axes) == x.rank and size(axes) != 77', '77'],
    ['size(axes) == x.rank and size(axes) <= 3000', '3001 or higher'],
    ['x.size >= product([2 for _d in x.shape]) and x.rank <= 12', '13 or higher'],
  ])('require %s', (condition, ranks) => {
    expect(check([`require ${condition}`, 'return x'], { attributes }).found).toEqual([`x to have rank ${ranks}`]);
  });

  test.each([
    ['0 to x.rank', 'z.rank == 0', 'z to have rank 1 or higher'],
    ['0 to x.rank', 'z.rank != 12', 'z to have rank 12'],
    ['0 to x.rank + 1', 'z.rank <= x.rank', 'z to have rank `x.rank + 1`'],
    ['x.rank to N', 'z.rank > x.rank', 'z to have rank 0 or `x.rank`'],
    ['size(axes)', 'z.rank < 3', 'z to have rank 3 or higher'],
  ])('the formula %s, with require %s', (ranks, condition, finding) => {
    const inputs = { x: 'N', z: ranks };
    expect(check([`require ${condition}`, 'return x'], { inputs, attributes }).found).toEqual([finding]);
  });

  test.each([
    ['2 to 4', 'x.rank - 1', 'true'],
    ['N', '2 * x.rank', 'true'],
    ['N', 'min(x.rank, 2)', 'true'],
    ['0 to 3', 'size(axes)', 'size(axes) <= x.rank'],
    ['N', '0 to x.rank', 'broadcastsTo(z.shape, x.shape)'],
  ])('beside ranks %s, the formula %s promises no more than it gives', (x, z, condition) => {
    expect(check([`require ${condition}`, 'return x'], { inputs: { x, z }, attributes })).toMatchObject(ALL);
  });

  test('a `same as` in a list of types', () => {
    const inputs = { x: 'N', z: ['[int32, same as x]', 'N'] };
    expect(check(['require z.type == int32', 'return x'], { inputs }).found).toEqual([
      'z to be float32, float16 or uint8',
    ]);
    expect(check(['return x'], { inputs })).toMatchObject(ALL);
  });

  test.each([[[]], [['variadic: true']]])('an optional input that is left out %j', (more) => {
    const inputs = { x: 'N', z: ['any', 'N', 'optional: true', ...more] };
    expect(check(['require given(z)', 'return x'], { inputs }).found).toEqual(['z to be left out']);
    expect(check(['require given(z) or x.rank == 2', 'return x'], { inputs })).toMatchObject(ALL);
  });

  test.each(['i <= 20', 'i != 21', 'i < 3 * 7'])('a loop of prose that needs %s', (test) => {
    const { spec, operator } = withBody([each('i', 'range(x.rank)', need(test)), give('x')]);
    expect(prove(spec, operator, boundsFor(6)).refusals[0]).toMatchObject({ value: 22 });
  });

  test('an optional input that prose needs', () => {
    const inputs = { x: 'N', z: ['any', 'N', 'optional: true'] };
    const { spec, operator } = withBody([when('not given(z)', [need('false')]), give('x')], { inputs });
    expect(prove(spec, operator, boundsFor(6)).refusals).toMatchObject([{ absent: true }]);
  });
});

describe('no suggested cell comes from a bound', () => {
  test.each([
    [['require size(xs) == x.rank', 'return x'], '1 to N'],
    [['require x.rank not in [0, 5, 6]', 'return x'], '1 to N'],
    [['require x.rank in [1, 2]', 'return x'], '1 to 2'],
  ])('%j', (steps, cell) => {
    const { errors } = check(steps, { inputs: { x: 'N', ...variadic('0') } });
    expect(errors.map(({ suggestion }) => suggestion.edits[0].text)).toEqual([cell]);
  });
});
