import { expect, test } from 'vitest';
import { textOf } from '../../../src/base/source.js';
import { findingsOf, specOf } from '../../support/operators.js';

const BASE = { inputs: { x: '1 to N' }, attributes: { axis: 'uint = 0', stride: 'uint = 1' } };

function compare(ours, theirs) {
  const describe = (own) => (Array.isArray(own) ? { ...BASE, steps: own } : { ...BASE, ...own });
  return findingsOf(describe(ours), { against: specOf(describe(theirs)) }).filter(
    ({ rule }) => rule === 'steps-differ' || rule === 'undecided',
  );
}

const calls = (ours, theirs) => compare(ours, theirs).map(({ rule, callText }) => callText ?? rule);
const strided = (size, check = 'axis < x.rank') => [
  `require ${check}`,
  'require stride > 0',
  'let n = x.shape[axis]',
  `return tensor(x.type, concat(take(x.shape, axis), [${size}], drop(x.shape, axis + 1)))`,
];

test.each([
  'floorDiv(n + stride - 1, stride)',
  'floor((n - 1) / stride + 1)',
  'floorDiv(n, stride) + (if n % stride == 0 then 0 else 1)',
])('another way to write one formula is no difference: %s', (size) => {
  expect(calls(strided('ceilDiv(n, stride)'), strided(size))).toEqual([]);
});

test('sees a wrong shape of the right rank, and gives both answers', () => {
  const [finding, ...others] = compare(['return tensor(x.type, reverse(x.shape))'], ['return x']);
  expect(others).toEqual([]);
  expect(finding.callText).toBe('f(float32[1,2])');
  expect(finding.message).toBe(
    'By the definitions this call gives float32[2,1], but by the document it gives float32[1,2].',
  );
  expect([finding, ...finding.related].map(({ span }) => textOf(span))).toEqual([
    'return x',
    'return tensor(x.type, reverse(x.shape))',
  ]);
});

test('sees an off-by-one at a boundary, from either side, at the step that rejects', () => {
  const limited = (comparison) => [`require x.shape[0] ${comparison} 70000`, 'return x'];
  for (const findings of [compare(limited('<'), limited('<=')), compare(limited('<='), limited('<'))]) {
    expect(findings.map(({ callText, span }) => [callText, textOf(span)])).toEqual([
      ['f(float32[70000])', 'require x.shape[0] < 70000'],
    ]);
  }
});

test('sees a fault where the other side rejects', () => {
  expect(calls(strided('n'), strided('n', 'axis <= x.rank'))).toEqual(['f(float32[1], axis=1)']);
});

test('sees different defaults and different ranges', () => {
  const steps = ['require n < 9', 'return tensor(x.type, [if n == 2 then 2 else 1])'];
  const withType = (n) => ({ attributes: { n }, steps });
  expect(calls(withType('uint = 1'), withType('uint = 2'))).toEqual(['f(float32[1])']);
  expect(calls(withType('int'), withType('uint'))).toEqual(['f(float32[1], n=-1)']);
});

test('gives a default that differs one finding, where it is declared', () => {
  const steps = ['require x.rank > n', 'require x.shape[n] > 1', 'return tensor(x.type, drop(x.shape, n))'];
  const findings = compare({ attributes: { n: 'uint = 0' }, steps }, { attributes: { n: 'uint = 1' }, steps });
  expect(findings.map(({ message, span }) => [message.split('.')[0], textOf(span)])).toEqual([
    ['The default of `n` differs', 'n'],
  ]);
});

test('says so where the signatures cannot take the same call', () => {
  expect(calls({ attributes: { n: 'uint' }, steps: 'return x' }, { attributes: {}, steps: 'return x' })).toEqual([
    'undecided',
  ]);
  expect(calls(['return x'], { op: 'g', steps: 'return x' })).toEqual(['undecided']);
});

test.each([
  ['may be left out', { n: 'uint = 1' }, { n: 'uint' }, 'f(float32[1])'],
  ['may be absent', { n: 'uint?' }, { n: 'uint' }, 'f(float32[1])'],
  ['exists', { n: 'uint = 1' }, {}, 'f(float32[1], n=1)'],
])('sees an argument that %s on one side only', (_, first, second, call) => {
  const [a, b] = [first, second].map((attributes) => ({ attributes, steps: 'return x' }));
  for (const findings of [compare(a, b), compare(b, a)]) {
    expect(findings.map(({ callText, span }) => [callText, textOf(span)])).toEqual([[call, 'n']]);
    expect(findings[0].message).toContain('does not fit the signature');
  }
});

test('sees a rejection where the other side breaks, although both break on a smaller call', () => {
  const steps = ['return tensor(x.type, [x.shape[axis]])'];
  expect(calls(['require axis <= x.rank', ...steps], steps)).toEqual(['f(float32[1], axis=2)']);
});

test('sees a cap past the bounds, also after a first difference', () => {
  const capped = (least, most) => [`require x.shape[0] > ${least}`, `require x.rank <= ${most}`, 'return x'];
  expect(calls(capped(0, 8), capped(1, 7))).toEqual(['f(float32[1])', 'f(float32[2,1,1,1,1,1,1,1])']);
});

test('says that the arguments have another order, beside any difference', () => {
  const described = (inputs, last) => ({ inputs, attributes: {}, output: ['any', 'N'], steps: `return ${last}` });
  const [ours, swapped] = [
    { x: 'N', y: 'N' },
    { y: 'N', x: 'N' },
  ];
  expect(compare(described(ours, 'x'), described(swapped, 'x'))).toMatchObject([
    { rule: 'undecided', message: expect.stringContaining('`(x, y)` in one source and `(y, x)` in the other') },
  ]);
  const rules = compare(described(ours, 'x'), described(swapped, 'y')).map(({ rule }) => rule);
  expect(rules.toSorted()).toEqual(['steps-differ', 'undecided']);
});
