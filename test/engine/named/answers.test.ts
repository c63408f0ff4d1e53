import { expect, test } from 'vitest';
import { outcomeToJson } from '../../../src/model/call.js';
import { inferData, inferText } from '../../../src/workspace/infer.js';
import { specOf } from '../../support/operators.js';
import { algorithm, option, output, readSteps, THROW } from '../../support/prose.js';

function summary(outcome) {
  if (outcome.kind !== 'accepted') return `${outcome.kind}: ${outcome.reason}`;
  return [outcome.outputs.join(', '), ...outcome.provided].join('; ');
}

/** The steps see the two dimensions of `x` as `a` and `b`. */
function answer(steps, call = 'f(int32[h,w])', config = '') {
  const attributes = { sizes: 'list of int?', mode: '[h, other] = other' };
  const spec = specOf({ attributes, output: ['any', 'N'], steps: ['let [a, b] = x.shape', ...steps] }, config);
  return summary(inferText(spec, call));
}

const giving = (size) => [`require validDimension(${size})`, `return tensor(x.type, [${size}])`];
const requiring = (...conditions) => [...conditions.map((condition) => `require ${condition}`), 'return x'];

test.each([
  ['floorDiv(a + 2 - 3, 1) + 1', 'int32[h]'],
  ['floor((a - 3) / 1 + 1)', 'int32[h - 2]; h >= 3'],
  ['floor((a + 2 - 3) / 2 + 1)', 'int32[ceilDiv(h, 2)]'],
  ['floor((a - 7) / 2 + 1)', 'int32[floorDiv(h - 5, 2)]; h >= 7'],
  ['floorDiv(a - b, 2) + 1', 'int32[floorDiv(h - w + 2, 2)]; h >= w'],
  ['ceilDiv(a, b)', 'int32[ceilDiv(h, w)]'],
  ['a / 4', 'int32[h / 4]; h % 4 == 0'],
  ['x.size', 'int32[h * w]'],
  ['x.size / b', 'int32[h]'],
  ['x.size / (5 * a)', 'int32[w / 5]; w % 5 == 0'],
  ['2 * a', 'int32[2 * h]; h <= 1073741823'],
  ['10 - a', 'int32[10 - h]; h <= 9'],
  ['min(a, 5)', 'int32[min(h, 5)]'],
  ['broadcast([a], [b])[0]', 'int32[max(h, w)]; h == 1 or w == 1 or h == w'],
  ['broadcast([a], [3])[0]', 'int32[3]; h == 1 or h == 3'],
  ['if a > b then b else 7', 'int32[if h <= w then 7 else w]'],
])('the size %s is %s', (size, expected) => expect(answer(giving(size))).toBe(expected));

test.each([
  [['a >= 1', 'a * b <= 2147483647', 'a % 2 <= 1'], 'int32[h,w]'],
  [['a > 2', 'a > 5'], 'int32[h,w]; h >= 6'],
  [['a % 2 == 0', 'a / 2 == 3'], 'int32[6,w]; h == 6'],
  [['x.size == 768 * a'], 'int32[h,768]; w == 768'],
  [['a * a == 49'], 'int32[7,w]; h == 7'],
  [['a < b', 'a != b'], 'int32[h,w]; h < w'],
])('%j gives %s', (conditions, expected) => expect(answer(requiring(...conditions))).toBe(expected));

test('a condition never divides by zero', () => {
  const steps = requiring('b == 0 or a % b == 1');
  expect(answer(steps, undefined, 'limits: {minDimension: 0}')).toBe('int32[h,w]; w == 0 or h % w == 1');
});

test('a name may stand for a number in an attribute, within its type', () => {
  const steps = ['require given(sizes) and mode == "h"', 'return tensor(x.type, sizes)'];
  const wide = 'limits: {maxDimension: 9000000000, maxElements: 9000000000}';
  expect(answer(steps, 'f(int32[h,2], sizes=[2, h], mode=h)', wide)).toBe('int32[2,h]; h <= 2147483647');
  expect(answer(steps, 'f(int32[h,2], sizes=["w"])')).toMatch(/^invalid: `sizes` must be a list/);
});

test.each([
  [requiring('x.rank == 3'), 'f(int32[h,w])', 'rejected: `x.rank == 3` does not hold'],
  [requiring('a * b == 12'), 'f(int32[h,h])', 'rejected: `a * b == 12` does not hold'],
  [requiring('a == 5', 'a < b'), 'f(int32[h,4])', 'rejected: no sizes are accepted: with h = 5, `a < b` does not hold'],
  [
    requiring('a == 3'),
    'f(int32[h,1000000000])',
    'rejected: no sizes are accepted: with h = 2, `a == 3` does not hold',
  ],
  [requiring(), 'f(int32[h,0])', expect.stringMatching(/^rejected: x has the dimension 0/)],
  [requiring('[1][a] == 1'), 'f(int32[h,4])', 'fault: with h = 2, the index 2 is outside a list of 1 item'],
])('no sizes are accepted by %j in %s', (steps, call, expected) => expect(answer(steps, call)).toEqual(expected));

test.each([
  ['return tensor(x.type, [d for d in x.shape if d != 1])', "an output's rank depends"],
  ['return tensor(if a > 4 then float32 else int32, [])', "an output's data type depends"],
  ['return [x for i in range(min(a, 3))]', 'the number of outputs depends'],
  ['return tensor(x.type, [max([i + 1 for i in range(a)])])', 'the length of a list depends'],
  [
    'return tensor(x.type, [1 + floorDiv(1, a - 1)])',
    'the steps break for some sizes: with h = 1 and w = 3, division by zero',
  ],
])('`%s` has no one formula', (step, reason) => expect(answer([step])).toContain(`undecided: ${reason}`));

test('a formula too long to read is undecided', () => {
  const doubling = Array.from({ length: 12 }, (_, round) => `let a = a % ${1000 - round} + floorDiv(a, 3)`);
  expect(answer([...doubling, 'return tensor(x.type, [a + 1])'])).toMatch(/^undecided: the formula has more than/);
});

test("a built-in's name is a name like any other", () => {
  expect(answer(giving('max(a, b)'), 'f(int32[max,__proto__])')).toBe('int32[max(max, __proto__)]');
});

test.each([
  ['in', 'is a word of the step language'],
  ['true', 'is a word of the step language'],
  ['int32', 'is a data type'],
  ['h + 1', 'is neither a number nor a name'],
  ['', 'is neither a number nor a name'],
])('the dimension %j %s', (name, problem) => {
  const spec = specOf({ steps: 'return x' });
  const call = { op: 'f', args: { x: { dataType: 'int32', shape: [name] } } };
  expect(outcomeToJson(inferData(spec, call)).invalid).toContain(`${JSON.stringify(name)} of \`x\` ${problem}`);
  expect(inferText(spec, `f(int32[${name || '""'}])`).reason).toContain(problem);
});

test('the ways through prose that returns early are joined', () => {
  const common = algorithm(
    'To <dfn>find the common size</dfn> given |a| and |b|:',
    `1. If |a| is equal to |b|, then return |a|.
1. If |a| is 1, then return |b|.
1. If |b| is 1, then return |a|.
1. Return failure.`,
  );
  const shape = "|input|'s [=MLOperand/shape=]";
  const { spec } = readSteps(
    `1. If ${shape}[2] is not 3, then ${THROW}.
1. Let |size| be the result of [=find the common size=] given ${shape}[0] and ${shape}[1].
1. If |size| is failure, then ${THROW}.
${output('« |size| »')}`,
    common,
  );
  expect(summary(inferText(spec, 'fold(float32[p,q,c])'))).toBe(
    'float32[max(p, q)]; c == 3; p == 1 or q == 1 or p == q',
  );
});

test('a step that was not read leaves the call undecided only if some sizes reach it', () => {
  const steps = `1. If |input|'s [=MLOperand/shape=][0] is greater than 8, then:\n    1. Frobnicate it.\n1. Return |input|.`;
  const { spec } = readSteps(steps);
  expect(summary(inferText(spec, 'fold(float32[n])'))).toMatch(/^undecided: .*n = 9, this step could not be read/);
  expect(summary(inferText(spec, 'fold(float32[8,n])'))).toBe('float32[8,n]');
});

test('a number is converted as WebIDL says, as it is in a call without names', () => {
  const { spec } = readSteps(output(`« |input|'s [=MLOperand/shape=][0], ${option('axis')} »`));
  expect(inferText(spec, 'fold(float32[3], axis=2.5)').outputs.join()).toBe('float32[3,2]');
  expect(summary(inferText(spec, 'fold(float32[n], axis=2.5)'))).toBe('float32[n,2]');
});

const INT64 = 2n ** 63n - 1n;

test.each([
  [giving('2 * a'), `int32[2 * h]; 2 * h <= ${INT64}`],
  [giving('2 * a - 1'), `int32[2 * h - 1]; h >= 1; 2 * h <= ${INT64 + 1n}`],
  [giving('a + b + 3'), `int32[h + w + 3]; h + w <= ${INT64 - 3n}`],
  [requiring(`a > ${2n ** 60n}`), `int32[h,w]; h >= ${2n ** 60n + 1n}`],
])('a condition is exact where a dimension may pass 2^53: %j', (steps, expected) => {
  expect(answer(steps, undefined, `limits: {minDimension: 0, maxDimension: ${INT64}, maxElements: ${INT64}}`)).toBe(
    expected,
  );
});

test('a product of some dimensions is valid if the others are not 0', () => {
  const limits = `limits: {minDimension: 0, maxDimension: ${INT64}, maxElements: ${INT64}}`;
  const spec = specOf(
    {
      inputs: { x: 3 },
      output: ['any', 1],
      steps: ['require x.shape[0] > 0', 'return tensor(x.type, [x.size / x.shape[0]])'],
    },
    limits,
  );
  expect(summary(inferText(spec, 'f(int32[n,c,h])'))).toBe('int32[c * h]; n >= 1');
});
