import { expect, test } from 'vitest';
import { ratio } from '../../src/base/number.js';
import { callToJson } from '../../src/model/call.js';
import { formatValue, Tensor, valuesEqual } from '../../src/model/value.js';

test('values are equal by content', () => {
  expect(valuesEqual([ratio(1n, 2n), new Tensor('int8', [2])], [ratio(2n, 4n), new Tensor('int8', [2])])).toBe(true);
  expect(valuesEqual(new Tensor('int8', [2]), new Tensor('uint8', [2]))).toBe(false);
  expect(valuesEqual([1], [1, 1])).toBe(false);
  expect(valuesEqual(1, true)).toBe(false);
});

test('values print as steps write them', () => {
  const value = [ratio(1n, 2n), true, 'int8', 'nchw', new Tensor('int8', [2, 3])];
  expect(formatValue(value, ['int8'])).toBe('[0.5, true, int8, "nchw", int8[2,3]]');
});

test('an argument named __proto__ is an ordinary key in JSON', () => {
  const call = { op: 'f', args: new Map([['__proto__', new Tensor('int8', [2])]]) };
  expect(JSON.stringify(callToJson(call))).toBe('{"op":"f","args":{"__proto__":{"dataType":"int8","shape":[2]}}}');
});
