import { runInThisContext } from 'node:vm';
import { expect, test } from 'vitest';
import { parseNumber } from '../../src/base/number.js';
import { literal } from '../../src/render/javascript.js';

test.each([
  ['0.7', 0.7],
  ['-1e300', -1e300],
  ['9223372036854775807', 2n ** 63n - 1n],
  ['-9223372036854775808', -(2 ** 63)],
  ['1234567890123456800', 1234567890123456800n],
])('writes %s exactly', (text, value) => {
  expect(runInThisContext(literal(parseNumber(text)))).toBe(value);
});

test('writes no BigInt where a number is needed', () => {
  expect(runInThisContext(literal([parseNumber('9223372036854775807')], false))).toEqual([2 ** 63]);
});

test('writes numbers that JSON lacks', () => {
  expect(literal([Infinity, -Infinity, Number.NaN])).toBe('[Infinity, -Infinity, NaN]');
});

test('writes any string on one line', () => {
  const text = 'a\\\'"\r\n\t\0\u2028\u2029\u202e\ud800😀\\';
  expect(literal(text)).toMatch(/^[ -~😀]+$/u);
  expect(runInThisContext(literal(text))).toBe(text);
});
