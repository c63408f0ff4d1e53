import { expect, test } from 'vitest';
import { didYouMean, nearestName } from '../../src/base/wording.js';

test.each([
  ['inptu', 'input'],
  ['INDICES', 'indices'],
  ['axs', 'axis'],
  ['weights', undefined],
  ['b', undefined],
])('%s suggests %s', (name, nearest) => expect(nearestName(name, ['a', 'input', 'indices', 'axis'])).toBe(nearest));

test.each([
  ['nwhc', ['nchw', 'nhwc'], 'nhwc'],
  ['ncwh', ['nhwc', 'nchw'], 'nchw'],
  ['ohiw', ['ohwi', 'hwio', 'ihwo'], 'ohwi'],
  ['unit8', ['int8', 'uint8'], 'uint8'],
])('two letters that changed places in %s are one slip', (name, candidates, nearest) => {
  expect(nearestName(name, candidates)).toBe(nearest);
});

test('the sentence is empty with no near name', () => {
  expect([didYouMean('axs', ['axis']), didYouMean('axs', [])]).toEqual([' Did you mean `axis`?', '']);
});

test('a shared prefix does not make two names alike', () => {
  expect(didYouMean('tensor-limits-where', ['tensor-limits-add'])).toBe('');
  expect(didYouMean('tensor-limits-wher', ['tensor-limits-add', 'tensor-limits-where'])).toContain('limits-where');
});
