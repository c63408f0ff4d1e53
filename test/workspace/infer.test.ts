import { expect, test } from 'vitest';
import { inferData, inferText } from '../../src/workspace/infer.js';
import { findingsOf, specOf } from '../support/operators.js';
import { option, output, proseDocument, readText } from '../support/prose.js';

const kindOf = (description, call) => inferText(specOf(description), call).kind;

test.each([
  'require n in range(x.shape[0])',
  'require size(repeat(1, x.shape[0])) > n',
  'require product(repeat(x.shape[0], 1000)) > n',
  'require sum([sum(range(i)) for i in range(floorDiv(x.shape[0], 2))]) > n',
])('a call past a limit is undecided, and no fault: %s', (step) => {
  const spec = specOf({ inputs: { x: 1 }, attributes: { n: 'uint' }, steps: [step, 'return x'] });
  const args = { x: { dataType: 'float32', shape: [150000] }, n: 3 };
  const undecided = { kind: 'undecided', reason: expect.stringContaining('limit of') };
  expect([inferText(spec, 'f(float32[150000], n=3)'), inferData(spec, { op: 'f', args })]).toMatchObject([
    undecided,
    undecided,
  ]);
});

test('a long list is not rejected for its length', () => {
  const spec = specOf({ attributes: { axes: 'list of uint' }, steps: 'return x' });
  const args = { x: { dataType: 'float32', shape: [] }, axes: Array(150000).fill(1) };
  expect(inferData(spec, { op: 'f', args }).kind).toBe('accepted');
});

test.each([
  ['unrestricted float', 'Infinity', 'accepted'],
  ['unrestricted float', '-Infinity', 'accepted'],
  ['list of unrestricted float', '[1, -Infinity]', 'accepted'],
  ['float', 'Infinity', 'rejected'],
  ['int', '-Infinity', 'rejected'],
  ['[Infinity, Zero]', 'Infinity', 'accepted'],
])('an attribute of the type %s, given %s, is %s', (type, value, kind) => {
  expect(kindOf({ attributes: { a: type }, steps: 'return x' }, `f(float32[1], a=${value})`)).toBe(kind);
});

test.each([
  ['require cast(a, x.type) >= 0', []],
  ['require a * 2 >= 0', ['undecided']],
])('the proof covers an infinity only where it is copied, cast or compared: %s', (step, rules) => {
  const findings = findingsOf({ attributes: { a: 'unrestricted float' }, steps: [step, 'return x'] });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

test.each([
  ['1.5', 'float32[2]'],
  ['-0.5', 'float32[1]'],
  ['-1', 'rejected'],
  ['4294967296.5', 'rejected'],
  ['Infinity', 'rejected'],
])('[EnforceRange] truncates %s before it tests the range', (axis, answer) => {
  const text = proseDocument(output(`« ${option('axis')} + 1 »`));
  const { fold } = readText(text.replace('  unsigned long axis', '  [EnforceRange] unsigned long axis'));
  expect(fold(`axis=${axis}`)).toBe(answer);
});

test('a constant input needs its value only in a call whose steps read it', () => {
  const description = {
    inputs: { x: 'N', k: ['int32', 1, 'constant: true'] },
    attributes: { reads: 'bool' },
    steps: 'return if reads then tensor(x.type, k.value) else x',
  };
  const kinds = [false, true].map((reads) => kindOf(description, `f(float32[1], int32[2], reads=${reads})`));
  expect(kinds).toEqual(['accepted', 'invalid']);
});
