import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as exact from '../../src/base/number.js';
import { FUZZ } from '../support/fuzz.js';

const { parseNumber: read, formatNumber: show, ratio } = exact;

test.each([
  ['42', 42],
  ['-0', 0],
  ['-0.0', 0],
  ['+3', 3],
  ['2.', 2],
  ['1e3', 1000],
  ['2500e-2', 25],
  ['9007199254740991', 2 ** 53 - 1],
])('reads %s as a plain integer', (text, value) => expect(read(text)).toBe(value));

test.each(['', '.', 'e5', '1e', '0x10', '1_000', 'NaN', ' 1', '1e1001', '9'.repeat(1001)])(
  'refuses number %#',
  (text) => expect(read(text)).toBeUndefined(),
);

test('decimals are exact', () => {
  expect(exact.floor(exact.multiply(10, read('0.7')))).toBe(7);
  expect(exact.compare(exact.add(read('0.1'), read('0.2')), read('0.3'))).toBe(0);
  expect(exact.multiply(100, exact.fromDouble(0.29))).toBe(29);
});

test('integers stay exact past 2^53, and become plain again below it', () => {
  const large = exact.add(2 ** 53 - 1, 2);
  expect(show(large)).toBe('9007199254740993');
  expect(exact.subtract(large, 2)).toBe(2 ** 53 - 1);
  expect(show(exact.multiply(2 ** 31 - 1, 2 ** 31 - 1))).toBe('4611686014132420609');
});

test('no operation gives a negative zero', () => {
  const zeros = [
    exact.negate(0),
    exact.multiply(-1, 0),
    exact.divide(0, -1),
    exact.modulo(-4, 2),
    exact.ceil(read('-0.5')),
  ];
  expect([...zeros, exact.fromDouble(-0)]).toEqual([0, 0, 0, 0, 0, 0]);
});

test.each([
  [7, 2, 3, 4, 1],
  [-7, 2, -4, -3, 1],
  [7, -2, -4, -3, -1],
  [-7, -2, 3, 4, -1],
])('%i / %i rounds down to %i and up to %i, and leaves %i', (a, b, down, up, rest) => {
  const quotient = exact.divide(a, b);
  expect([exact.floor(quotient), exact.ceil(quotient), exact.modulo(a, b)]).toEqual([down, up, rest]);
});

test('prints a decimal only where it is exact', () => {
  expect([read('-0.25'), read('1e-7'), ratio(1n, 3n), ratio(-7n, 3n)].map(show)).toEqual([
    '-0.25',
    '1e-7',
    '1/3',
    '-7/3',
  ]);
});

test('a fraction past the range of a double still prints', () => {
  expect(show(ratio(10n ** 400n, 3n))).toMatch(/^10{400}\/3$/);
  expect(show(ratio(1n, 10n ** 400n))).toMatch(/^1\/10{400}$/);
});

test('infinities compare with everything', () => {
  const huge = read('1e400');
  expect([exact.compare(Infinity, huge), exact.compare(huge, -Infinity), exact.compare(Infinity, Infinity)]).toEqual([
    1, 1, 0,
  ]);
});

test('arithmetic agrees with BigInt on both sides of 2^53', () => {
  const integer = fc.oneof(fc.bigInt(-(2n ** 54n), 2n ** 54n), fc.bigInt(-(2n ** 28n), 2n ** 28n), fc.bigInt(-9n, 9n));
  const agrees = fc.property(integer, integer, (a, b) => {
    const [x, y] = [ratio(a), ratio(b)];
    expect([exact.add(x, y), exact.subtract(x, y), exact.multiply(x, y)]).toEqual(
      [a + b, a - b, a * b].map((n) => ratio(n)),
    );
    expect(exact.compare(x, y)).toBe(Math.sign(Number(a - b)));
    if (b !== 0n) expect(exact.modulo(x, y)).toEqual(ratio(((a % b) + b) % b));
  });
  fc.assert(agrees, FUZZ);
});

test('every finite double comes back from its exact form', () => {
  const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });
  fc.assert(
    fc.property(doubles, (value) => exact.toDouble(exact.fromDouble(value)) === value),
    FUZZ,
  );
});
