import { expect, test } from 'vitest';
import { parseNamedType } from '../../src/language/parse-result.js';
import { TensorType } from '../../src/model/tensor-type.js';

test('parses and prints', () => {
  const type = TensorType.parse(' float32[ 2, 3 ] ');
  expect([type.dataType, type.shape, type.rank, type.elementCount, `${type}`]).toEqual([
    'float32',
    [2, 3],
    2,
    6n,
    'float32[2,3]',
  ]);
});

test('a scalar has rank 0 and one element', () => {
  const scalar = TensorType.scalar('int8');
  expect([scalar.rank, scalar.elementCount, `${scalar}`]).toEqual([0, 1n, 'int8[]']);
  expect(TensorType.parse('int8[ ]')).toEqual(scalar);
});

test('counts elements exactly past 2^53', () => {
  expect(new TensorType('int8', [2 ** 31 - 1, 2 ** 31 - 1]).elementCount).toBe(4611686014132420609n);
});

test.each([
  '',
  'float32',
  '[2]',
  'float32[2,]',
  'float32[-1]',
  'float32[n]',
  'float32[1.5]',
  'float32[2]x',
  'int8[9007199254740993]',
])('refuses %j', (text) => expect(() => TensorType.parse(text)).toThrow(/is not a tensor type/));

test.each([
  ['int8[batch,3,h,2]', '6 * batch * h'],
  ['int8[h - 2,max(a, b),n / 2,2 * w]', '(h - 2) * max(a, b) * (n / 2) * 2 * w'],
  ['int8[if a > b then a else cast(b, int8),2]', '2 * (if a > b then a else cast(b, int8))'],
  ['int8[n,0]', 0n],
  ['int8[2,3]', 6n],
])('%s has %s elements', (text, count) => {
  const type = parseNamedType(text);
  expect([`${type}`, type.elementCount]).toEqual([text, count]);
});

test.each(['int8[n +]', 'int8[1.5]', 'int8[in]', 'int8[a > b]', 'int8[half(n)]', 'int8[n], int8[n]'])(
  'refuses the named type %j',
  (text) => expect(() => parseNamedType(text)).toThrow(SyntaxError),
);
