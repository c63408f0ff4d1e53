import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatNumber, fromDouble, parseNumber, toDouble } from '../../src/base/number.js';
import { castNumber, formatOf } from '../../src/model/number-formats.js';
import { FUZZ } from '../support/fuzz.js';

const cast = (value, type) => castNumber(value, formatOf(type));
const largestOf = (type) => formatOf(type).max;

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
])('%s as %s is %s', (text, type, result) => expect(formatNumber(cast(parseNumber(text), type))).toBe(result));

test('an infinity stays in a float, and clamps in an integer', () => {
  expect([cast(Infinity, 'float32'), cast(-Infinity, 'int8')]).toEqual([Infinity, -128]);
});

test('float32 agrees with Math.fround', () => {
  const near = fc.tuple(fc.float({ noNaN: true }), fc.double({ min: 0.5, max: 2, noNaN: true }));
  const agrees = fc.property(near, ([float, factor]) => {
    const value = float * factor;
    // At a tie the decimal text, which is what counts, is a little off the double.
    fc.pre(Math.fround(value * (1 + 1e-15)) === Math.fround(value * (1 - 1e-15)));
    expect(toDouble(cast(fromDouble(value), 'float32'))).toBe(Math.fround(value) + 0);
  });
  fc.assert(agrees, FUZZ);
});

test('largest values', () => {
  expect(['int8', 'uint4', 'float16'].map(largestOf)).toEqual([127, 15, 65504]);
  expect(toDouble(largestOf('float64'))).toBe(Number.MAX_VALUE);
});

test('a type whose name gives no format has none', () => {
  expect(['bool', 'constructor', 'int0'].map((type) => formatOf(type))).toEqual([undefined, undefined, undefined]);
});

// Bits of exponent and fraction, the bias, and how many of the highest codes are no finite number.
test.each([
  ['float8e4m3fn', 4, 3, 7, 1],
  ['float8e4m3fnuz', 4, 3, 8, 0],
  ['float8e5m2', 5, 2, 15, 4],
  ['float8e5m2fnuz', 5, 2, 16, 0],
  ['float6e2m3', 2, 3, 1, 0],
  ['float6e3m2', 3, 2, 3, 0],
  ['float4e2m1', 2, 1, 1, 0],
])('%s holds what its bits can, with ties to the even code', (type, exponentBits, fractionBits, bias, special) => {
  const values = Array.from({ length: 2 ** (exponentBits + fractionBits) - special }, (_, code) => {
    const [exponent, fraction] = [code >> fractionBits, (code % 2 ** fractionBits) / 2 ** fractionBits];
    return (Math.sign(exponent) + fraction) * 2 ** (Math.max(exponent, 1) - bias);
  });
  const rounded = (value) => toDouble(cast(fromDouble(value), type));
  expect(values.map(rounded)).toEqual(values);
  const ties = values.slice(1).map((above, code) => rounded((values[code] + above) / 2));
  expect(ties).toEqual(ties.map((_, code) => values[code + (code % 2)]));
  expect(rounded(1e9)).toBe(type === 'float8e5m2' ? Infinity : values.at(-1));
});

test('float8e8m0 holds only powers of two', () => {
  const rounded = [-1, 0.3, 5, 7, 1e50].map((value) => toDouble(cast(fromDouble(value), 'float8e8m0')));
  expect(rounded).toEqual([2 ** -127, 0.25, 4, 8, 2 ** 127]);
});
