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
  expect(rejectedBy('length >= 3').map((args) => args.get('length'))).toEqual(expect.arrayContaining([2, 501]));
  expect(new Set(rejectedBy('1 to 4').map((args) => args.get('x').shape.length))).toEqual(new Set([0, 5]));
  const [args] = rejectedBy('axis < x.rank');
  expect(args.get('axis')).toBe(args.get('x').shape.length);
  expect(args.get('length')).toBeGreaterThanOrEqual(3);
});

test('rejects a wrong size at each axis of each operand, and a size of 1 that must not broadcast', () => {
  const inputs = { a: ['[float32]', '2'], b: ['[float32]', '2'], c: ['[float32]', '2'] };
  const { vectors } = generate({ inputs, steps: ['require a.shape == b.shape and a.shape == c.shape', 'return a'] });
  const odd = vectors.flatMap(({ call, outcome }) => {
    const [a, b, c] = [...call.args.values()].map(({ shape }) => shape);
    const axes = [0, 1].filter((axis) => a[axis] !== c[axis]);
    return outcome.kind === 'rejected' && `${a}` === `${b}` && axes.length === 1 ? `${axes} ${c[axes[0]] === 1}` : [];
  });
  expect(odd).toEqual(expect.arrayContaining(['0 true', '0 false', '1 true', '1 false']));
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

const acceptedArguments = (operator) =>
  generate(operator)
    .vectors.map(vectorToJson)
    .flatMap(({ args, reason }) => (reason ? [] : args));

test('covers each pair of kinds of value that an accepted call can have', () => {
  const operator = {
    inputs: { x: ['[float32, float16]', '0 to 2'] },
    attributes: { n: 'int = 1', edge: '[valid, same] = valid' },
    steps: ['require edge == "valid" or n >= 0', 'return x'],
  };
  const kinds = ({ x, n, edge }) => [
    x.dataType,
    n === undefined ? 'no n' : Math.max(-1, Math.min(n, 2)),
    edge ?? 'no edge',
  ];
  const found = acceptedArguments(operator).map(kinds);
  const columns = [
    ['float32', 'float16'],
    ['no n', -1, 0, 1, 2],
    ['no edge', 'valid', 'same'],
  ];
  const pairs = columns.flatMap((own, at) =>
    own.flatMap((a) =>
      columns
        .slice(at + 1)
        .flat()
        .map((b) => [a, b]),
    ),
  );
  expect(pairs.filter(([a, b]) => !found.some((own) => own.includes(a) && own.includes(b)))).toEqual([[-1, 'same']]);
  expect(generate(operator).shortfalls).toEqual([]);
});

test('broadcasts in both directions', () => {
  const calls = acceptedArguments({
    inputs: { a: 'N', b: 'N' },
    steps: ['return tensor(a.type, broadcast(a.shape, b.shape))'],
  });
  for (const [x, y] of ['ab', 'ba']) {
    expect(calls.some((args) => args[x].shape.length > args[y].shape.length)).toBe(true);
    expect(
      calls.some((args) =>
        args[x].shape.some((_, at) => args[x].shape.at(-1 - at) === 1 && args[y].shape.at(-1 - at) > 1),
      ),
    ).toBe(true);
  }
});

test('stops at 200 calls, and says that the cap left pairs out', () => {
  const values = (prefix) => `[${Array.from({ length: 16 }, (_, at) => prefix + at).join(', ')}]`;
  const { vectors, shortfalls, missed } = generate({
    inputs: { x: '1' },
    attributes: { p: values('p'), q: values('q') },
    steps: ['return x'],
  });
  expect([vectors.length, missed]).toEqual([200, []]);
  expect(shortfalls).toMatchObject([{ cause: 'cap of 200 calls' }]);
  expect(shortfalls[0].pairs).toBeGreaterThanOrEqual(16 * 16 - 200);
});

test('with more requirements than the cap, keeps a call for each of them, and an accepted one', () => {
  const steps = [...Array.from({ length: 210 }, (_, at) => `require n != ${at}`), 'return x'];
  const { vectors, missed } = generate({ inputs: { x: '1' }, attributes: { n: 'uint' }, steps });
  expect(missed).toEqual([]);
  expect(vectors.filter(({ outcome }) => outcome.kind === 'accepted')).toHaveLength(1);
});
