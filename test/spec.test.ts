import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nodesIn } from '../src/model/steps.js';
import { readDefinitions } from '../src/workspace/definitions.js';
import { answer, found } from './support/definitions.js';

const file = (path) => ({ path, text: readFileSync(new URL(`../${path}`, import.meta.url), 'utf8') });
const tables = readdirSync(new URL('../spec/ops', import.meta.url)).map((name) => file(`spec/ops/${name}`));
const spec = readDefinitions(file('spec/optable.yaml'), tables);

test('spec/ holds 62 tables and 95 operators', () => {
  expect([found(spec), spec.tables.length, spec.operators.size]).toEqual([[], 62, 95]);
});

test('each table has a category, both kinds of example, and a summary for each member', () => {
  const incomplete = [...spec.documentation].filter(
    ([{ ops }, { category, examples, memberSummaries }]) =>
      !category ||
      new Set(examples.map(({ gives }) => gives === 'error')).size < 2 ||
      (ops.length > 1 && memberSummaries.size < ops.length),
  );
  expect(incomplete.map(([{ id }]) => id)).toEqual([]);
});

test('each requirement gives its reason', () => {
  const bare = new Set();
  for (const { name, algorithm } of spec.operators.values()) {
    if (nodesIn(algorithm.body).some((step) => step.kind === 'require' && !step.reason)) bare.add(name);
  }
  expect([...bare]).toEqual([]);
});

// Where WebNN's prose slips, the steps give what it means.
test.each([
  ['cast(float32[2], dataType=int32)', 'int32[2]'],
  ['transpose(float32[2,3])', 'float32[3,2]'],
  ['gather(float32[4,3], uint32[2])', 'float32[2,3]'],
  ['gatherElements(float32[4,3], uint32[2,3])', 'float32[2,3]'],
  ['clamp(float32[2], minValue=0)', 'float32[2]'],
  ['clamp(uint32[2], minValue=4000000000, maxValue=3000000000)', /^rejected/],
  [
    'maxPool2d(int8[1,1,3,3], windowDimensions=[3, 3], strides=[3, 3], padding=[2, 2, 2, 2], outputSizes=[2, 2])',
    'int8[1,1,2,2]',
  ],
  ['expand(float32[1], newShape=[0])', /^rejected/],
  ['tile(float32[2], repetitions=[1073741824])', /^rejected/],
  ['resample2d(float32[1,1,2,2], axes=[1, 2, 3])', /^rejected/],
  ['reverse(float32[2], axes=[5])', /^rejected/],
])('%s', (call, result) => {
  expect(answer(spec, call)).toMatch(result);
});
