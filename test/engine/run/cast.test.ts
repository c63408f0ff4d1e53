import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatNumber, fromDouble, parseNumber, toDouble } from '../../../src/base/number.js';
import { castNumber, largestOf } from '../../../src/engine/run/cast.js';
import { FUZZ } from '../../support/fuzz.js';

test.each([
  ['2.5', 'int8', '2'],
  ['3.5', 'int8', '4'],
  ['-2.5', 'int8', '-2'],
  ['-3.5', 'int8', '-4'],
  ['127.5', 'int8', '127'],
  ['-1000', 'int8', '-128'],
  ['-1', 'uint32', '0'],
  ['1e30', 'uint64', '18446744073709551615'],
  ['-1e30', 'int64', '-9223372036854775808'],
  ['2049', 'float16', '2048'],
  ['2051', 'float16', '2052'],
  ['65519', 'float16', '65504'],
  ['65520', 'float16', 'Infinity'],
  ['-1e9', 'float16', '-Infinity'],
  ['2e-8', 'float16', '0'],
  ['1e-400', 'float64', '0'],
  ['257', 'bfloat16', '256'],
])('%s as %s is %s', (text, type, result) => expect(formatNumber(castNumber(parseNumber(text), type))).toBe(result));

test('an infinity stays in a float, and clamps in an integer', () => {
  expect([castNumber(Infinity, 'float32'), castNumber(-Infinity, 'int8')]).toEqual([Infinity, -128]);
});

test('float32 agrees with Math.fround', () => {
  const near = fc.tuple(fc.float({ noNaN: true }), fc.double({ min: 0.5, max: 2, noNaN: true }));
  const agrees = fc.property(near, ([float, factor]) => {
    const value = float * factor;
    // At a tie the decimal text, which is what counts, is a little off the double.
    fc.pre(Math.fround(value * (1 + 1e-15)) === Math.fround(value * (1 - 1e-15)));
    expect(toDouble(castNumber(fromDouble(value), 'float32'))).toBe(Math.fround(value) + 0);
  });
  fc.assert(agrees, FUZZ);
});

test('largest values', () => {
  expect(['int8', 'uint4', 'float16'].map(largestOf)).toEqual([127, 15, 65504]);
  expect(toDouble(largestOf('float64'))).toBe(Number.MAX_VALUE);
});

test('a type whose name gives no format has no cast', () => {
  expect([castNumber(1, 'bool'), castNumber(1, 'constructor'), largestOf('int0')]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
