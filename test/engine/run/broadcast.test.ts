import { expect, test } from 'vitest';
import { blockBroadcastsTo, broadcastShapes, broadcastsTo } from '../../../src/engine/run/builtins.js';

const shapes = (text) => text.split(' ').map((shape) => JSON.parse(shape));

test.each([
  ['[] []', []],
  ['[2,1] [3]', [2, 3]],
  ['[5,1,1] [] [4,1] [3]', [5, 4, 3]],
  ['[0] [1]', [0]],
  ['[2] [3]', undefined],
  ['[2] [1] [3]', undefined],
  ['[2,3] [2]', undefined],
])('bidirectional: %s gives %j, in either order', (text, common) => {
  expect(broadcastShapes(shapes(text))).toEqual(common);
  expect(broadcastShapes(shapes(text).reverse())).toEqual(common);
});

test.each([
  ['[] [2]', true],
  ['[1,3] [4,2,3]', true],
  ['[2] [1]', false],
  ['[1,1] [1]', false],
  ['[2] [2,3]', false],
])('unidirectional: %s is %s', (text, fits) => expect(broadcastsTo(...shapes(text))).toBe(fits));

test.each([
  ['[] []', true],
  ['[2,1] [6,5]', true],
  ['[0] [0]', true],
  ['[4] [6]', false],
  ['[6] [2]', false],
  ['[0] [2]', false],
  ['[2] [1,2]', false],
])('blockwise: %s is %s', (text, fits) => expect(blockBroadcastsTo(...shapes(text))).toBe(fits));
