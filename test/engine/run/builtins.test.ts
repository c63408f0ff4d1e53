import { expect, test } from 'vitest';
import { ratio } from '../../../src/base/number.js';
import { IMPLEMENTATIONS, OPERATORS } from '../../../src/engine/run/builtins.js';
import { untilHalt } from '../../../src/engine/run/halt.js';
import { DEFAULT_TENSOR_LIMITS } from '../../../src/model/specification.js';
import { formatValue } from '../../../src/model/value.js';

const site = { universe: { dataTypes: ['int8'], limits: DEFAULT_TENSOR_LIMITS } };

function show(attempt) {
  const result = untilHalt(() => formatValue(attempt()));
  return typeof result === 'string' ? result : `${result.kind}: ${result.reason}`;
}

const call = (name, args) => show(() => IMPLEMENTATIONS[name](JSON.parse(`[${args}]`), site));

test.each([
  ['size', '[4,5]', '2'],
  ['take', '[4,5], 9', '[4, 5]'],
  ['take', '[4,5], 0', '[]'],
  ['drop', '[4,5], 1', '[5]'],
  ['drop', '[4,5], 9', '[]'],
  ['concat', '[[1]], [], [[2]]', '[[1], [2]]'],
  ['reverse', '[1,2]', '[2, 1]'],
  ['range', '3', '[0, 1, 2]'],
  ['range', '-1, 2', '[-1, 0, 1]'],
  ['range', '2, 1', '[]'],
  ['sum', '[]', '0'],
  ['product', '[]', '1'],
  ['product', '[2147483647, 2147483647]', '4611686014132420609'],
  ['max', '1, 3, 2', '3'],
  ['min', '[3, -1]', '-1'],
  ['all', '[]', 'true'],
  ['all', '[true, false]', 'false'],
  ['any', '[]', 'false'],
  ['any', '[false, true]', 'true'],
  ['distinct', '[[1], [1, 1]]', 'true'],
  ['distinct', '[1, 2, 1]', 'false'],
  ['isList', '1', 'false'],
  ['floorDiv', '-7, 2', '-4'],
  ['ceilDiv', '7, 2', '4'],
  ['validDimension', '2147483647', 'true'],
  ['validDimension', '2147483648', 'false'],
  ['validDimension', '0', 'false'],
  ['cast', '300, "int8"', '127'],
  ['tensor', '"int8", [2]', 'int8[2]'],
  ['broadcast', '[2,1], [3]', '[2, 3]'],
  ['broadcastable', '[2], [3]', 'false'],
  ['broadcast', '[2], [3]', 'rejected: the shapes [2] and [3] do not broadcast'],
  ['take', '[1], -1', 'fault: the count -1 is negative'],
  ['range', '-1', 'fault: the count -1 is negative'],
  ['range', '4000000000', 'fault: a list of 4000000000 items is past the limit of 100000'],
  ['max', '[]', 'fault: an empty list has no maximum'],
  ['floorDiv', '1, 0', 'fault: division by zero'],
  ['size', '1', 'fault: expected a list, but the value is 1'],
  ['cast', '1, "bool"', 'fault: the range of the data type "bool" is not known'],
])('%s(%s) gives %s', (name, args, result) => expect(call(name, args)).toBe(result));

test.each([
  [1, '/', 3, '1/3'],
  [-1, '%', 3, '2'],
  [1, '%', 0, 'fault: division by zero'],
  [[1, 2], '==', [1, 2], 'true'],
  [[1], 'in', [[2], [1]], 'true'],
  [2, '<', 2, 'false'],
  [2, '<=', 2, 'true'],
  [Infinity, '>', 2, 'true'],
  [Infinity, '+', 2, 'fault: expected a finite number, but the value is Infinity'],
])('%j %s %j gives %s', (a, operator, b, result) => expect(show(() => OPERATORS[operator](a, b))).toBe(result));

test('a number may not grow without end', () => {
  const large = ratio(1n << 5000n);
  expect(show(() => OPERATORS['*'](large, large))).toBe('fault: a number is past the limit of 8192 bits');
});

test('a count past 2^53 is past the end of a list', () => {
  expect(IMPLEMENTATIONS.take([[1], ratio(10n ** 400n)], site)).toEqual([1]);
});
