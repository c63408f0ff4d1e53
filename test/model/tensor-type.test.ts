import { expect, test } from 'vitest';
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
  'float32[1.5]',
  'float32[2]x',
  'int8[9007199254740993]',
])('refuses %j', (text) => expect(() => TensorType.parse(text)).toThrow(/is not a tensor type/));
