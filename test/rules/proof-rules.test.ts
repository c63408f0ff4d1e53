import { describe, expect, test } from 'vitest';
import { positionOf, textOf } from '../../src/base/source.js';
import { verdictFrom } from '../../src/findings/finding.js';
import { findingsOf, summaryOf } from '../support/operators.js';

const SAME = 'return x';

describe('output-rank', () => {
  const choose = (output) => ({
    inputs: { mask: ['[uint8]', 'N'], a: 'N', b: ['same as a', 'N'] },
    outputs: { output: ['same as a', output] },
    steps: 'return tensor(a.type, broadcast(mask.shape, a.shape, b.shape))',
  });

  test('names the cell, the smallest call and the step', () => {
    const [finding, ...others] = findingsOf(choose('max(a.rank, b.rank)'));
    expect(others).toEqual([]);
    expect(finding).toMatchObject({
      rule: 'output-rank',
      severity: 'error',
      operand: 'output',
      message: 'The table gives output rank 0, but the steps give rank 1.',
      callText: 'f(uint8[1], float32[], float32[]) gives float32[1]',
    });
    expect(textOf(finding.span)).toBe('max(a.rank, b.rank)');
    expect(finding.related.map(({ span }) => textOf(span))).toEqual([choose().steps]);
  });

  test('passes a true cell', () => {
    expect(summaryOf(choose('max(mask.rank, a.rank, b.rank)'))).toEqual([]);
  });

  test('finds a fault that needs one particular size', () => {
    const steps = 'return tensor(x.type, if x.shape[0] * 3 == 123456789 then [] else x.shape)';
    expect(summaryOf({ inputs: { x: '1' }, output: '1', steps })).toEqual([
      'output-rank: f(float32[41152263]) gives float32[]',
    ]);
  });

  test('sees past the rank bound', () => {
    expect(summaryOf({ output: '0 to 6', steps: SAME })).toEqual([
      'output-rank: f(float32[1,1,1,1,1,1,1]) gives float32[1,1,1,1,1,1,1]',
    ]);
  });

  test('checks a table that starts above the bound', () => {
    expect(summaryOf({ inputs: { x: '8' }, output: '8', steps: SAME })).toEqual([]);
    expect(findingsOf({ inputs: { x: '8' }, output: '7', steps: SAME })).toMatchObject([{ rule: 'output-rank' }]);
  });

  test('leaves a table undecided that starts above the highest bound', () => {
    expect(findingsOf({ inputs: { x: '33' }, output: '33', steps: SAME })).toMatchObject([{ rule: 'undecided' }]);
  });

  test('gives a family one finding', () => {
    expect(findingsOf({ op: '[f, g]', output: '1 to N', steps: SAME })).toMatchObject([
      { rule: 'output-rank', ops: ['f', 'g'] },
    ]);
  });
});

describe('output-type', () => {
  const convert = (types) => ({
    attributes: { to: 'dataType' },
    outputs: { output: [types, 'same as x'] },
    steps: 'return tensor(to, x.shape)',
  });

  test('fires', () => {
    expect(findingsOf(convert('[float32, float16, int32]'))).toMatchObject([
      { rule: 'output-type', callText: 'f(float32[], to=uint8) gives uint8[]' },
    ]);
  });

  test('passes a true cell', () => {
    expect(summaryOf(convert('same as to'))).toEqual([]);
  });
});

describe('output-count', () => {
  const operator = (second) => ({
    attributes: { both: 'bool = false' },
    outputs: { first: 'N', second: ['same as x', 'N', ...second] },
    steps: 'return if both then [x, x] else [x]',
  });

  test('fires where a row has no output', () => {
    expect(findingsOf(operator([]))).toMatchObject([
      { rule: 'output-count', message: 'The table gives this call 2 outputs, but the steps give 1.' },
    ]);
  });

  test('passes a conditional row', () => {
    expect(summaryOf(operator(['when: both']))).toEqual([]);
  });
});

describe('step-fault', () => {
  test.each([
    [
      'an index',
      { attributes: { axis: 'uint' }, steps: 'return tensor(x.type, [x.shape[axis]])' },
      'f(float32[], axis=0)',
    ],
    ['a division', { attributes: { n: 'uint = 1' }, steps: ['require 6 % n == 0', SAME] }, 'f(float32[], n=0)'],
    ['an absent optional', { attributes: { n: 'uint?' }, steps: ['require n < 5', SAME] }, 'f(float32[])'],
    ['an empty list', { steps: 'return tensor(x.type, [max(x.shape)])' }, 'f(float32[])'],
    ['a negative count', { steps: 'return tensor(x.type, take(x.shape, x.rank - 1))' }, 'f(float32[])'],
    [
      'unpacking',
      { inputs: { x: '2 to 3' }, steps: ['let [a, b] = x.shape', 'return tensor(x.type, [b, a])'] },
      'f(float32[1,1,1])',
    ],
    ['a fraction', { inputs: { x: '1' }, steps: 'return tensor(x.type, [x.shape[0] / 2])' }, 'f(float32[1])'],
    ['an overflow', { inputs: { x: '1' }, steps: 'return tensor(x.type, [x.shape[0] + 1])' }, 'f(float32[2147483647])'],
    [
      'a cell',
      { attributes: { axes: 'list of uint' }, output: '0 to x.rank + axes[0]', steps: SAME },
      'f(float32[], axes=[])',
    ],
  ])('finds %s', (_, operator, call) => {
    expect(summaryOf(operator)).toEqual([`step-fault: ${call}`]);
  });

  test('a list past the limit is none, and leaves the operator undecided', () => {
    expect(summaryOf({ steps: ['require sum(range(4000000000)) > 0', SAME] })).toEqual([
      expect.stringMatching(/^undecided/),
    ]);
  });

  test('respects short-circuits and earlier requirements', () => {
    const steps = ['require not given(n) or (n > 0 and 6 % n == 0)', 'require x.rank == 0 or x.shape[0] < 9', SAME];
    expect(summaryOf({ attributes: { n: 'uint?' }, steps })).toEqual([]);
  });

  test('keeps to the limit on the elements of an input, and does not apply it to outputs', () => {
    const inputs = { x: '2', y: '1' };
    expect(summaryOf({ inputs, steps: 'return tensor(x.type, [x.shape[0] * x.shape[1], y.shape[0]])' })).toEqual([]);
    const steps = ['require x.shape[0] > 1', 'return tensor(x.type, [x.shape[1] * 2])'];
    expect(summaryOf({ inputs, steps })).toEqual([]);
  });

  test('takes dimensions of 0 into account where they are allowed', () => {
    const operator = { inputs: { x: '1' }, steps: ['require 6 % x.shape[0] == 0', SAME] };
    expect(summaryOf(operator)).toEqual([]);
    expect(summaryOf(operator, {}, 'limits: {minDimension: 0}')).toEqual(['step-fault: f(float32[0])']);
  });
});

describe('never-accepted', () => {
  test('names the ranks, and the step that rejects them', () => {
    const [finding, ...others] = findingsOf({
      attributes: { axis: 'uint' },
      steps: ['require axis + 1 < x.rank', SAME],
    });
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ rule: 'never-accepted', operand: 'x' });
    expect(finding.message).toContain('to have rank 0 or 1, but every such call is rejected');
    expect(finding.related.map(({ span }) => textOf(span))).toEqual(['require axis + 1 < x.rank']);
  });

  test('does not call a call that faults rejected', () => {
    const findings = findingsOf({
      attributes: { k: 'uint' },
      steps: ['let first = if k > 0 then x.shape[0] else 1', 'require x.rank * first > 0', SAME],
    });
    const { message } = findings.find(({ rule }) => rule === 'never-accepted');
    expect(message).toContain('rank 0, but every such call is rejected or breaks the steps.');
  });

  test('names a type once, not again for each input that is the same', () => {
    const findings = findingsOf({
      inputs: { x: 'N', y: ['same as x', 'N'] },
      steps: ['require x.type != int32', SAME],
    });
    expect(findings).toMatchObject([
      { rule: 'never-accepted', operand: 'x', message: expect.stringContaining('to be int32,') },
    ]);
  });

  test('says once that no call is accepted', () => {
    expect(summaryOf({ steps: ['require x.rank < 0', SAME] })).toEqual([
      'never-accepted: The steps reject every call that the table allows.',
    ]);
  });

  test('finds an optional input that can never be given', () => {
    const inputs = { x: 'N', y: ['any', 'N', 'optional: true'] };
    expect(findingsOf({ inputs, steps: ['require not given(y)', SAME] })).toMatchObject([
      { rule: 'never-accepted', operand: 'y' },
    ]);
  });

  test('is not misled by the bound, where a rank needs a higher one beside it', () => {
    const inputs = { x: ['any', 'N', 'required: {ranks: 0 to 5}'], y: '4 to N' };
    expect(summaryOf({ inputs, steps: ['require y.rank == x.rank + 4', SAME] })).toEqual([]);
  });

  test('is not misled by a low bound', () => {
    const inputs = { x: '0', y: 'x.rank + 5' };
    expect(summaryOf({ inputs, steps: SAME }, { maxRank: 1 })).toEqual([]);
  });

  test('asks for a witness of a required rank above the bound', () => {
    const inputs = { x: ['any', 'N', 'required: {ranks: 0 to 8}'] };
    expect(summaryOf({ inputs, steps: SAME })).toEqual([]);
    expect(summaryOf({ inputs, steps: ['require x.rank < 8', SAME] })).toEqual([
      expect.stringContaining('to have rank 8 or higher,'),
    ]);
  });

  test('leaves calls that break the steps to step-fault', () => {
    expect(summaryOf({ steps: 'return tensor(x.type, [x.shape[0]])' })).toEqual(['step-fault: f(float32[])']);
  });
});

describe('undecided', () => {
  test('is given, and no pass, where the solver cannot tell', () => {
    const cubes = [
      'let [a, b, c] = x.shape',
      'return tensor(x.type, if a * a * a + b * b * b == c * c * c then [] else x.shape)',
    ];
    const findings = findingsOf({ inputs: { x: '3' }, output: '3', steps: cubes });
    expect(findings).toMatchObject([{ rule: 'undecided', severity: 'warning' }]);
    expect(verdictFrom(findings)).toBe('undecided');
  });

  test.each(['p > 0.1 and p < 0.2', 'floor(p * 10) == 7 and ceil(p * 10) == 8'])('is not given for %s', (range) => {
    expect(summaryOf({ attributes: { p: 'float' }, steps: [`require ${range}`, SAME] })).toEqual([]);
  });

  test('is given where a claim rests on a list as long as a dimension, unless each item is an output', () => {
    const total = ['return tensor(x.type, [1 + min(1, sum([i - 1 for i in range(x.shape[0])]) + 1)])'];
    expect(summaryOf({ inputs: { x: '1' }, steps: total })).toEqual([
      expect.stringMatching(/^undecided: .*list of any length/),
    ]);
    const outputs = { outputs: ['same as x', '0', 'variadic: true'] };
    expect(
      summaryOf({ inputs: { x: '1' }, outputs, steps: 'return [tensor(x.type, []) for i in range(x.shape[0])]' }),
    ).toEqual([]);
  });
});

describe('loose-cell', () => {
  const hints = (operator) =>
    summaryOf(operator, { hints: true }).flatMap((line) => line.match(/^loose-cell.*`(.*)`/)?.[1] ?? []);

  test('names the tighter cell, only when asked', () => {
    expect(summaryOf({ steps: SAME })).toEqual([]);
    expect(hints({ steps: SAME })).toEqual(['same as x']);
    expect(hints({ steps: 'return tensor(x.type, concat([1], x.shape))' })).toEqual(['1 to N']);
    expect(hints({ outputs: { output: ['any', '0 to 4'] }, steps: 'return tensor(uint8, [x.size])' })).toEqual([
      '[uint8]',
      '1',
    ]);
  });

  test('leaves a tight cell alone', () => {
    expect(hints({ inputs: { x: 'N', y: 'N' }, steps: 'return tensor(x.type, concat(x.shape, y.shape))' })).toEqual([]);
  });
});

describe('required-limits', () => {
  const rules = (x, output = []) =>
    summaryOf({ inputs: { x }, outputs: { output: ['same as x', 'same as x', ...output] }, steps: SAME });

  test('holds required within allowed, once for a cell and those that inherit it', () => {
    expect(rules(['[float32]', 'N', 'required: {types: [float32, int32]}'])).toEqual([
      'required-limits: int32 is required of x, but not allowed.',
    ]);
    expect(rules(['any', '1 to 4', 'required: {ranks: 0 to 4}'])).toEqual([
      'required-limits: The required ranks of x are 0 to 4, but the allowed ones are only 1 to 4.',
    ]);
  });

  test('holds the two sides of `same as` together', () => {
    const x = ['any', 'N', 'required: {types: [float32], ranks: 0 to 4}'];
    expect(rules(x, ['required: {types: [float32, int32]}'])).toEqual([
      'required-limits: output has the same type as x, but int32 is required of output and not of x.',
    ]);
    expect(rules(x, ['required: {ranks: 1 to 4}'])).toEqual([
      expect.stringContaining('1 to 4 for output and 0 to 4 for x'),
    ]);
    expect(rules(x, ['required: {types: [float32], ranks: 0 to 4}'])).toEqual([]);
  });
});

describe('required-output', () => {
  const operator = (ranks) => ({
    inputs: { x: ['any', '1 to N', 'required: {ranks: 1 to 4}'] },
    outputs: { output: ['same as x', 'N', `required: {ranks: ${ranks}}`] },
    steps: 'return tensor(x.type, drop(x.shape, 1))',
  });

  test('fires where required inputs give a lower rank than is required', () => {
    expect(summaryOf(operator('1 to 3'))).toEqual(['required-output: f(float32[1]) gives float32[]']);
    expect(summaryOf(operator('0 to 3'))).toEqual([]);
  });
});

describe('example', () => {
  const withExample = (call, gives) =>
    findingsOf({ inputs: { x: '1' }, steps: SAME, more: `examples:\n  - call: ${call}\n    gives: ${gives}` });

  test.each([
    ['f(float32[2])', 'float32[3]', 'gives float32[3], but the steps give float32[2]'],
    ['f(float32[2])', 'error', 'is rejected, but the steps give float32[2]'],
    ['f(float32[])', 'float32[]', 'but it is rejected'],
  ])('%s does not give %s', (call, gives, words) => {
    const findings = withExample(call, gives);
    expect(findings).toMatchObject([{ rule: 'example', message: expect.stringContaining(words) }]);
    expect(positionOf(findings[0].span).column).toBe(12);
  });

  test('passes true examples', () => {
    expect([...withExample('f(float32[2])', 'float32[2]'), ...withExample('f(float32[])', 'error')]).toEqual([]);
  });
});
