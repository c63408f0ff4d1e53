import { expect, test } from 'vitest';
import { fromPortable, toPortable } from '../../src/model/portable.js';
import { answer } from '../../src/playground/answer.js';
import { CHOOSE, CONFIG, STRETCH } from '../support/small-spec.js';
import { specOf, tensorIr } from '../support/tensor-ir.js';

const inBrowser = (files) => fromPortable(toPortable(specOf(files)));
const ir = inBrowser(tensorIr());
const small = inBrowser({
  'optable.yaml': CONFIG,
  'choose.yaml': CHOOSE,
  'stretch.yaml': STRETCH.replace('default: 1', 'default: 0.7').replace(/ else ".*"/, ''),
});

test('an accepted call gives its outputs', () => {
  expect(answer(ir, 'view(i8[64], f32, [4, 4])')).toEqual({ kind: 'accepted', text: 'Gives f32[4,4]' });
});

test('a default keeps its exact value', () => {
  expect(answer(small, 'stretch(float32[10])').text).toBe('Gives float32[7]');
});

test('a rejected call shows the requirement, also inside a shared function', () => {
  expect(answer(ir, 'subview(f32[8], [0], [0], [1])')).toEqual({
    kind: 'rejected',
    text: 'Rejected: a size or a stride is 0.',
    quote: 'require all([n >= 1 for n in concat(sizes, strides)]) else "a size or a stride is 0"',
  });
});

test('a requirement with no reason, a broadcast and a cell each explain themselves', () => {
  expect(answer(small, 'stretch(float32[1])').text).toBe('Rejected: `validDimension(length)` does not hold.');
  expect(answer(small, 'choose(uint8[2], float32[3], float32[])').quote).toBe(
    'broadcast(mask.shape, left.shape, right.shape)',
  );
  expect(answer(small, 'stretch(uint8[1])').text).toBe('Rejected: input is uint8, but the table allows only float32.');
});

test('a mistyped call is marked where it goes wrong', () => {
  expect(answer(ir, 'view(i9[64])')).toEqual({
    kind: 'invalid',
    text: expect.stringContaining('Did you mean `i8`?'),
    quote: 'view(i9[64])',
    mistake: { start: 5, end: 7 },
  });
  expect(answer(ir, 'view(i8[64])').text).toBe('view needs the argument `element`.');
  expect(answer(ir, '').kind).toBe('invalid');
});

test('a call with named dimensions gives a formula', () => {
  expect(answer(small, 'choose(uint8[n], float32[3], float32[m,1])').text).toBe(
    'Gives float32[m,3] provided n == 1 or n == 3',
  );
  expect(answer(small, 'stretch(float32[n], factor=0)').kind).toBe('rejected');
});

test("a syntax hint uses the specification's own types", () => {
  expect(answer(ir, 'view(').text).toContain(`name(${ir.dataTypes[0]}[2,3]`);
});
