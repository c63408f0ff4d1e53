import { describe, expect, test } from 'vitest';
import { DIFF_FORMATS } from '../../src/cli/reporters/diff.js';
import { diffSteps } from '../../src/diff/diff-steps.js';
import { diffSources } from '../../src/diff/diff-tables.js';
import { edit, read } from '../support/definitions.js';
import { specOf } from '../support/operators.js';
import { algorithm, option, output, proseDocument, readSteps, readText, THROW } from '../support/prose.js';

const TAKE = `op: take
inputs:
  input: {types: float32, ranks: 1}
attributes:
  count: {type: uint}
outputs:
  output: {types: float32, ranks: 1}
steps: |
  require count >= 1 and count < input.shape[0]
  return tensor(input.type, [count])
`;
const changed = (from, to) => diffSteps(read(TAKE), read(edit(TAKE, from, to)));
const textFor = (old, now) => DIFF_FORMATS.text(diffSources(old, now), diffSteps(old, now));
const NOTHING_CHANGED = "No operator's answers changed";

test.each([
  ['count <', 'count <=', 'newly accepted', 'take(float32[1], count=1)'],
  ['count >= 1', 'count >= 2', 'newly rejected', 'take(float32[2], count=1)'],
  ['[count]', '[count + 1]', 'answered differently', 'take(float32[2], count=1)'],
  ['count >= 1 and ', '', 'newly broken', 'take(float32[1], count=0)'],
])('%s to %s gives the smallest call that is %s', (from, to, effect, text) => {
  expect(changed(from, to)).toMatchObject({ calls: [{ effect, text }], undecided: [] });
});

test.each(['text', 'markdown'])('%s prints a size that depends on the data, and shortens a huge answer', (format) => {
  const printed = (shape) => {
    const anyRank = edit(TAKE, 'output: {types: float32, ranks: 1}', 'output: {types: float32, ranks: N}');
    const sides = [read(anyRank), read(edit(anyRank, '[count]', shape))];
    return DIFF_FORMATS[format](diffSources(...sides), diffSteps(...sides));
  };
  expect(printed('[between(1, 9)]')).toContain('float32[1..9]');
  expect(printed('repeat(1, 900)')).toMatch(/float32\[(1,){496}… \(1808 characters/);
});

test('other words for the same steps change no answer', () => {
  expect(changed('count >= 1', '0 < count')).toMatchObject({ calls: [], undecided: [] });
});

test('an operator that only one side has is listed as added or removed', () => {
  const [one, two] = [read(TAKE), read(edit(TAKE, 'op: take', 'op: [take, grab]'))];
  expect(diffSteps(one, two)).toMatchObject({ operators: { added: ['grab'], removed: [] }, undecided: [] });
  expect(diffSteps(two, one)).toMatchObject({ operators: { added: [], removed: ['grab'] }, undecided: [] });
  expect(textFor(one, two)).toContain('Added: grab.');
  expect(textFor(two, one)).toContain('Removed: grab.');
});

test('an unread step is undecided only if it changed', () => {
  const version = (mood) => readSteps(`1. If |input| is feeling ${mood}, then ${THROW}.\n1. Return |input|.`).spec;
  expect(diffSteps(version('blue'), version('blue')).undecided).toEqual([]);
  expect(diffSteps(version('blue'), version('low')).undecided).toMatchObject([{ op: 'fold' }]);
});

test('each form says before and after', () => {
  const [old, now] = [read(TAKE), read(edit(TAKE, '[count]', '[count + 1]'))];
  const printed = (format) => DIFF_FORMATS[format](diffSources(old, now), diffSteps(old, now));
  expect(printed('text')).toContain(
    'take: answered differently\n  call:   take(float32[2], count=1)\n  before: float32[1]\n  after:  float32[2]\n',
  );
  expect(printed('markdown')).toContain('| `take(float32[2], count=1)` | `float32[1]` | `float32[2]` |');
  expect(JSON.parse(printed('json')).calls).toMatchObject([
    {
      call: { op: 'take', args: { input: { dataType: 'float32', shape: [2] }, count: 1 } },
      before: { outputs: [{ dataType: 'float32', shape: [1] }] },
      after: { outputs: [{ dataType: 'float32', shape: [2] }] },
    },
  ]);
});

/** The two definitions that `describeWith` gives for each of two values. */
const versions = (describeWith, ...values) => values.map((value) => specOf(describeWith(value)));

/** Each call as `effect: text`. A change must show whichever side has it. */
function shown(old, now) {
  for (const { findings } of [old, now]) expect(findings.filter(({ loadFailure }) => loadFailure)).toEqual([]);
  expect(diffSteps(now, old).calls).not.toEqual([]);
  return diffSteps(old, now).calls.map(({ effect, text }) => `${effect}: ${text}`);
}

const ones = (count) => Array(count).fill(1).join();
const VARIADIC = { xs: ['any', 'N', 'variadic: true'] };
const MANY = { ys: ['any', 'N', 'variadic: true'] };

describe('past the bounds', () => {
  test.each([
    ['x.rank <= 8', 'x.rank <= 7', 8],
    ['x.rank <= 3 * 3', 'x.rank < 3 * 3', 9],
    ['x.rank * 2 <= 40', 'x.rank * 2 <= 38', 20],
    ['x.rank != 100', 'x.rank != 100 and x.rank != 99', 99],
    ['size(x.shape) <= 2000', 'size(x.shape) < 2000', 2000],
    ['x.rank >= 0', 'x.rank % 16 != 11', 11],
    ['x.rank >= 0', 'sum([1 for _d in x.shape]) != 10', 10],
  ])('%s to %s rejects rank %d', (before, after, rank) => {
    const sides = versions((test) => ({ steps: [`require ${test}`, 'return x'] }), before, after);
    expect(shown(...sides).map((text) => [text.split(':')[0], text.split(',').length])).toEqual([
      ['newly rejected', rank],
    ]);
  });

  test.each([
    ['a cell', (n) => ({ inputs: { x: `0 to ${n}` }, steps: 'return x' }), 30],
    ['a formula', (n) => ({ inputs: { x: 'N', y: `0 to x.rank + ${n}` }, steps: 'return x' }), 9],
    ['two ranks', (n) => ({ inputs: { x: 'N', y: 'same as x' }, steps: [`require y.rank <= ${n}`, 'return x'] }), 70],
    [
      'a higher rank beside it',
      (n) => ({ inputs: { x: 'N', y: 'x.rank + 2' }, steps: [`require x.rank != ${n}`, 'return x'] }),
      9,
    ],
    ['a far dimension', (n) => ({ steps: [`require x.rank <= 10 or x.shape[10] < ${n}`, 'return x'] }), 5],
    ['a cut shape', (n) => ({ steps: `return tensor(x.type, take(x.shape, ${n}))` }), 12],
    ['a list', (n) => ({ attributes: { a: 'list of uint' }, steps: [`require size(a) <= ${n}`, 'return x'] }), 20],
    [
      'a list with two items for each dimension',
      (n) => ({
        attributes: { a: 'list of uint' },
        steps: ['require size(a) == 2 * x.rank', `require size(a) < ${n}`, 'return x'],
      }),
      19,
    ],
    [
      'distinct axes',
      (n) => ({
        attributes: { a: 'list of uint' },
        steps: ['require size(a) == x.rank and distinct(a)', `require all([i < ${n} for i in a])`, 'return x'],
      }),
      9,
    ],
    ...[5, 9, 300].map((count) => [
      `${count} operands`,
      (n) => ({ inputs: VARIADIC, steps: [`require size(xs) <= ${n}`, 'return xs[0]'] }),
      count,
    ]),
    ['a late operand', (n) => ({ inputs: VARIADIC, steps: `return xs[min(size(xs) - 1, ${n})]` }), 6],
    ...[20, 500].map((count) => [
      `${count} outputs`,
      (n) => ({
        attributes: { k: 'uint' },
        outputs: MANY,
        steps: [`require k > 0 and k <= ${n}`, 'return [x for _i in range(k)]'],
      }),
      count,
    ]),
    [
      'a late output',
      (n) => ({
        attributes: { k: 'uint' },
        outputs: MANY,
        steps: ['require k > 0', `return [tensor(x.type, [if i < ${n} then 1 else 2]) for i in range(k)]`],
      }),
      30,
    ],
    [
      'the count of outputs',
      (n) => ({ attributes: { k: 'uint' }, outputs: MANY, steps: ['require k > 20', `return repeat(x, k + ${n})`] }),
      1,
    ],
    [
      'the elements of a constant',
      (n) => ({
        inputs: { x: ['int32', '2', 'constant: true'] },
        steps: ['require x.shape == [5, 5]', `return tensor(x.type, [${n}])`],
      }),
      2,
    ],
  ])('a change that needs %s', (_, describeWith, number) => {
    expect(shown(...versions(describeWith, number, number - 1))).not.toEqual([]);
  });

  test('a difference within the bounds does not hide one past them', () => {
    const steps = (test) => ({ steps: [`require ${test}`, 'return x'] });
    const sides = versions(steps, 'x.rank <= 8', 'x.rank > 0 and x.rank <= 9');
    expect(shown(...sides)).toEqual(['newly rejected: f(float32[])', `newly accepted: f(float32[${ones(9)}])`]);
  });

  test('steps that are proved equal for all ranks change no answer', () => {
    const sides = versions((test) => ({ steps: [`require ${test}`, 'return x'] }), 'x.rank <= 8', 'x.rank < 9');
    expect(textFor(...sides)).toContain(`${NOTHING_CHANGED}.`);
  });

  test('steps that are equal only as far as they were compared are undecided, with the bounds', () => {
    const sides = versions(
      (shape) => ({ steps: [`require sum(${shape}) < 9`, 'return x'] }),
      'x.shape',
      'reverse(x.shape)',
    );
    expect(diffSteps(...sides)).toMatchObject({ calls: [], undecided: [{ op: 'f' }] });
    expect(textFor(...sides)).toContain('no answer changed for ranks to 6');
    expect(textFor(...sides)).not.toContain(NOTHING_CHANGED);
  });
});

describe('past a fault that both sides have', () => {
  test.each([
    ['require n <= x.rank', 'return tensor(x.type, [x.shape[n]])', 'f(float32[], n=1)'],
    ['require n != 7', 'return tensor(x.type, [n - 10])', 'f(float32[], n=7)'],
    ['require x.rank != 9 or n != 0', 'return tensor(x.type, [ceilDiv(1, n)])', `f(float32[${ones(9)}], n=0)`],
  ])('without `%s`, a rejected call breaks', (guard, last, call) => {
    const sides = versions((steps) => ({ attributes: { n: 'uint' }, steps }), [guard, last], [last]);
    expect(shown(...sides)).toEqual([`newly broken: ${call}`]);
  });

  test('the fault alone is no change', () => {
    const steps = (index) => ({ attributes: { n: 'uint' }, steps: `return tensor(x.type, [x.shape[${index}]])` });
    expect(diffSteps(...versions(steps, 'n', 'n + 0'))).toMatchObject({
      calls: [],
      undecided: [{ reason: expect.stringMatching(/^no answer changed/) }],
    });
  });
});

describe('signatures', () => {
  const withAttribute = (n) => ({ attributes: { n }, steps: 'return x' });

  test.each([
    ['uint', 'int'],
    ['uint', 'uint64'],
    ['uint', 'float'],
    ['uint?', 'uint'],
    ['list of uint', 'list of int'],
    ['[a, b]', '[a, b, c]'],
    ['string', '[a, b]'],
    ['string', 'dataType'],
    ['dataType', '[float32, int32]'],
  ])('an attribute that goes from %s to %s has a call', (before, after) => {
    expect(shown(...versions(withAttribute, before, after))).not.toEqual([]);
  });

  test.each([
    ['inputs', { inputs: { x: 'N', y: 'N' } }, { inputs: { y: 'N', x: 'N' } }, /`\(x, y\)`.*`\(y, x\)`/],
    ['attributes', { attributes: { a: 'uint', b: 'uint' } }, { attributes: { b: 'uint', a: 'uint' } }, /position/],
    ['kinds', { attributes: { a: 'uint' } }, { attributes: { a: 'bool' } }, /kinds/],
    ['required arguments', { attributes: { a: 'uint' } }, {}, /only one source/],
    [
      'constant inputs',
      { inputs: { x: 'N', y: ['any', 'N', 'constant: true'] } },
      { inputs: { x: 'N', y: 'N' } },
      /kinds/,
    ],
    ['variadic inputs', { inputs: { x: 'N', ...VARIADIC } }, { inputs: { x: 'N', xs: 'N' } }, /kinds/],
  ])('other %s are named', (_, before, after, reason) => {
    const sides = versions((own) => ({ ...own, output: ['any', 'N'], steps: 'return x' }), before, after);
    expect(diffSteps(...sides).undecided).toMatchObject([{ op: 'f', reason: expect.stringMatching(reason) }]);
    expect(textFor(...sides)).not.toContain(NOTHING_CHANGED);
  });

  test('the order of options is no change', () => {
    const described = (attributes) => ({ attributes, steps: 'return x', more: 'options: FOptions' });
    const sides = versions(described, { a: 'uint?', b: 'uint?' }, { b: 'uint?', a: 'uint?' });
    expect(textFor(...sides)).toContain(NOTHING_CHANGED);
  });

  test('an argument that is no longer ignored has a call', () => {
    const sides = ['[name]', '[]'].map((names) => specOf({ steps: 'return x' }, `ignoredArguments: ${names}\n`));
    expect(shown(...sides)).toEqual([expect.stringMatching(/^newly rejected: .*name=""/)]);
  });
});

describe('documents', () => {
  const STEPS = `1. If ${option('axis')} is greater than 3, then ${THROW}.\n1. Return |input|.`;
  const edited = (text, from, to) => [text, edit(text, from, to)].map((each) => readText(each).spec);

  test.each([
    ['  unsigned long axis', '  [EnforceRange] unsigned long axis', /axis=4294967296/],
    ['  unsigned long axis', '  [Clamp] unsigned long axis', /axis=-1/],
    ['  unsigned long axis', '  octet axis', /axis=256/],
    ['  sequence<unsigned long> sizes', '  sequence<[EnforceRange] unsigned long> sizes', /sizes=\[-1/],
    ['  double scale', '  unrestricted double scale', /scale=Infinity/],
    ['"right", "middle"', '"right"', /side="?middle/],
  ])('%s to %s has a call', (from, to, call) => {
    expect(shown(...edited(proseDocument(STEPS), from, to))).toContainEqual(expect.stringMatching(call));
  });

  test('a cap in a shared algorithm shows at its rank', () => {
    const cap = algorithm(
      'To <dfn>check a rank</dfn> given {{MLOperand}} |operand|:',
      `1. If |operand|'s [=MLOperand/rank=] is greater than 8, then return false.\n1. Return true.`,
    );
    const text = proseDocument(
      `1. If [=checking a rank=] given |input| returns false, then ${THROW}.\n1. Return |input|.`,
      cap,
    );
    expect(shown(...edited(text, 'than 8', 'than 7'))).toEqual([`newly rejected: fold(float32[${ones(8)}])`]);
  });

  test('a guard that is gone shows beside a fault that stays', () => {
    const guard = `1. If ${option('axis')} is greater than |input|'s [=MLOperand/rank=], then ${THROW}.\n`;
    const text = proseDocument(guard + output(`« |input|'s [=MLOperand/shape=][${option('axis')}] »`));
    expect(shown(...edited(text, guard.trim(), '1. Let |unused| be 0.'))).toEqual([
      'newly broken: fold(float32[], axis=1)',
    ]);
  });

  test('an undecided operator has the true reason, with its line', () => {
    const text = proseDocument(`1. Set |input|'s [=MLOperand/shape=][0] to 1.\n${STEPS}`);
    const line = text.split('\n').findIndex((each) => each.includes('1. Set')) + 1;
    const sides = edited(text, 'than 3', 'than 4');
    const reason = "this step changes the shape of the caller's `input`, since no step copied it";
    expect(diffSteps(...sides).undecided).toEqual([{ op: 'fold', reason, file: 'index.bs', line }]);
    expect(textFor(...sides)).toContain(`Undecided for fold (index.bs:${line}): ${reason}.`);
  });

  test.each([
    ['under it', 'than 3', 'than 4'],
    ['in an algorithm that it names', 'Return 5', 'Return 6'],
  ])('an unread step does not hide a change %s', (_, from, to) => {
    const steps = `1. Whenever |input| feels like [=the mood=]:\n${STEPS.replace(/^/gm, '    ')}\n1. Return |input|.`;
    const text = proseDocument(steps, algorithm('To get <dfn>the mood</dfn>:', '1. Return 5.'));
    const printed = textFor(...edited(text, from, to));
    expect(printed).toMatch(/fold.*could not be read/);
    expect(printed).not.toContain(NOTHING_CHANGED);
  });
});
