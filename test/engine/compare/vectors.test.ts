import { expect, test } from 'vitest';
import { textOf } from '../../../src/base/source.js';
import { vectorToJson } from '../../../src/engine/vectors/test-vector.js';
import { vectorsOf } from '../../../src/engine/vectors/vectors.js';
import { boundsFor } from '../../../src/model/report.js';
import { specOf } from '../../support/operators.js';

const generate = (operator) => vectorsOf(specOf(operator), boundsFor(6));

const WINDOW = {
  inputs: { x: ['[float32, float16]', '1 to 4'] },
  attributes: { axis: 'uint = 0', length: 'uint', edge: '[valid, same] = valid' },
  steps: [
    'require axis < x.rank',
    'require length >= 3 and length <= 500',
    'require axis < 9',
    'let n = if edge == "same" then x.shape[axis] else length',
    'return tensor(x.type, concat(take(x.shape, axis), [n], drop(x.shape, axis + 1)))',
  ],
};

test('covers each requirement and branch that a call can reach', () => {
  // Two cells, two requirements and both ways of one branch. No call gets to fail `axis < 9`.
  expect(generate(WINDOW)).toMatchObject({ covered: 6, total: 6, missed: [] });
});

test('breaks a requirement at its boundary, and nothing else', () => {
  const { vectors } = generate(WINDOW);
  const rejectedBy = (text) =>
    vectors
      .filter(({ outcome }) => outcome.kind === 'rejected' && textOf(outcome.span).includes(text))
      .map(({ call }) => call.args);
  expect(rejectedBy('length >= 3').map((args) => args.get('length'))).toEqual([2, 501]);
  expect(new Set(rejectedBy('1 to 4').map((args) => args.get('x').shape.length))).toEqual(new Set([0, 5]));
  const [args] = rejectedBy('axis < x.rank');
  expect(args.get('axis')).toBe(args.get('x').shape.length);
  expect(args.get('length')).toBeGreaterThanOrEqual(3);
});

test('accepts at the boundary too, with distinct dimensions', () => {
  const accepted = generate(WINDOW).vectors.filter(({ outcome }) => outcome.kind === 'accepted');
  expect(accepted.map(({ call }) => call.args.get('length'))).toEqual(expect.arrayContaining([3, 500]));
  expect(accepted[0].call.args.get('x').shape).toEqual([6, 8, 12]);
});

test('counts what it cannot reach or rule out as missed', () => {
  const steps = ['let [a, b, c] = x.shape', 'require a * a * a + b * b * b != c * c * c', 'return x'];
  const { missed, covered, total } = generate({ inputs: { x: '3' }, steps });
  expect(missed.map(({ span }) => textOf(span))).toEqual([steps[1]]);
  expect(total - covered).toBe(1);
});

test('names each call in call notation, and gives the reason for a rejection', () => {
  const lines = generate(WINDOW).vectors.map(vectorToJson);
  expect(new Set(lines.map(({ name }) => name)).size).toBe(lines.length);
  for (const { op, args, name, reason, expect: answer } of lines) {
    expect(name).toContain(`${op}(${args.x.dataType}[${args.x.shape}], `);
    expect(typeof reason).toBe(answer === 'error' ? 'string' : 'undefined');
  }
});

test('a call is required if its inputs and its outputs are within the required cells', () => {
  const spec = specOf({
    inputs: { x: ['[float32, float16]', '1 to 4'] },
    steps: ['return tensor(x.type, concat([1], x.shape))'],
  });
  const [{ inputs, outputs }] = spec.tables;
  Object.assign(inputs[0], { requiredTypes: { kind: 'list', types: ['float32'] } });
  Object.assign(outputs[0], { requiredRanks: { kind: 'range', min: 0, max: 3 } });
  const { vectors } = vectorsOf(spec, boundsFor(6));
  for (const { call, required } of vectors) {
    const { dataType, shape } = call.args.get('x');
    expect(required).toBe(dataType === 'float32' && [1, 2].includes(shape.length));
  }
  expect(new Set(vectors.map(({ required }) => required)).size).toBe(2);
});
