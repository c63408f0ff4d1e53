// Operators whose shapes come from the values of inputs, from 64-bit attributes or from the data.
import { expect } from 'vitest';
import { readDefinitions } from '../../src/workspace/definitions.js';
import { checkSpecification } from './check.js';
import { definition } from './operators.js';

export const MAX = '9223372036854775807';

const WIDE = `limits: {minDimension: 0, maxDimension: ${MAX}, maxElements: ${MAX}}\n`;

const CONFIG = `format: 1
dataTypes: [float, float16, int32, int64, uint8, string]
numberFormats: {float: float32}
constants: {most: ${MAX}, maxRank: 4}
functions:
  axesOf:
    parameters: [axes, rank]
    steps: |
      require all([-rank <= a < rank for a in axes])
      let positive = [if a < 0 then a + rank else a for a in axes]
      require distinct(positive)
      return positive
  valid:
    parameters: [shape]
    steps: |
      require all([validDimension(d) for d in shape])
      return shape
`;

const constant = (types, ranks, ...more) => [types, ranks, 'constant: true', ...more];
const examples = (...pairs) =>
  `examples:\n${pairs.map(([call, gives]) => `  - call: ${call}\n    gives: ${gives}\n`).join('')}`;

/** `slip` replaces a piece of the steps, after which they no longer agree with the table. */
export const VALUED = {
  top: {
    inputs: { x: '1 to N', k: constant('int64', 1) },
    attributes: { axis: 'int64 = -1' },
    output: 'same as x',
    steps: [
      'require k.size == 1',
      'let [at] = axesOf([axis], x.rank)',
      'require 0 <= k.value[0] <= x.shape[at]',
      'return tensor(x.type, concat(take(x.shape, at), k.value, drop(x.shape, at + 1)))',
    ],
    more: examples(['top(float[2,5], int64[1]=[3])', 'float[2,3]'], ['top(float[2,5], int64[1]=[6])', 'error']),
    slip: ['k.size == 1', 'k.size >= 1'],
  },
  reshape: {
    inputs: { x: 'N', shape: constant('int64', 1) },
    output: 'shape.shape[0]',
    steps: [
      'require all([d >= -1 for d in shape.value]) and size([d for d in shape.value if d == -1]) <= 1',
      'let known = product([if d == -1 then 1 else d for d in shape.value])',
      'require known > 0 and x.size % known == 0 and (-1 in shape.value or known == x.size)',
      'return tensor(x.type, valid([if d == -1 then floorDiv(x.size, known) else d for d in shape.value]))',
    ],
    more: examples(
      ['reshape(float[2,6], int64[2]=[4,-1])', 'float[4,3]'],
      ['reshape(float[b,6], int64[2]=[b,-1])', 'float[b,6]'],
    ),
    slip: ['known > 0 and ', ''],
  },
  pad: {
    inputs: { x: 'N', pads: constant('int64', 1), axes: constant('[int32, int64]', 1, 'optional: true') },
    output: 'same as x',
    steps: [
      'let along = if given(axes) then axesOf(axes.value, x.rank) else range(x.rank)',
      'require pads.size == 2 * size(along)',
      'let places = [indexOf(along, i) for i in range(x.rank)]',
      'let added = [if at < size(along) then pads.value[at] + pads.value[at + size(along)] else 0 for at in places]',
      'return tensor(x.type, valid([x.shape[i] + added[i] for i in range(x.rank)]))',
    ],
    more: examples(['pad(float[2,3], int64[2]=[1,2], axes=int32[1]=[-1])', 'float[2,6]']),
    slip: ['at < size(along)', 'at <= size(along)'],
  },
  resize: {
    inputs: { x: 'N', scales: constant('float', 1) },
    output: 'same as x',
    steps: [
      'require scales.size == x.rank',
      'let exact = [x.shape[i] * cast(scales.value[i], float) for i in range(x.rank)]',
      'require all([0 <= d <= most for d in exact])',
      'return tensor(x.type, valid([floor(cast(d, float)) for d in exact]))',
    ],
    more: examples(['resize(float[10,16777217], float[2]=[0.7,1])', 'float[7,16777216]']),
    slip: ['0 <= d <= most', '0 <= d'],
  },
  steps: {
    inputs: {
      start: constant('[float, int32, int64]', 0),
      end: constant('same as start', 0),
      by: constant('same as start', 0),
    },
    output: 1,
    steps: [
      'require by.value[0] != 0',
      'return tensor(start.type, valid([max(1, ceil((end.value[0] - start.value[0]) / by.value[0]))]))',
    ],
    more: examples(['steps(float[]=[1], float[]=[2], float[]=[0.25])', 'float[4]']),
    slip: ['!= 0', '>= 0'],
  },
  cut: {
    inputs: { x: '1 to N' },
    attributes: { end: `int64 = ${MAX}`, stride: 'uint64 = 1' },
    output: 'same as x',
    steps: [
      'require stride > 0 and end > 0',
      'let kept = if end == most then x.shape[0] else min(end, x.shape[0])',
      'return tensor(x.type, concat([ceilDiv(kept, stride)], slice(x.shape, 1, x.rank)))',
    ],
    more: examples([`cut(float[${MAX}], end=9223372036854775806)`, 'float[9223372036854775806]']),
    slip: ['then x.shape[0]', 'then x.shape[0] + 1'],
  },
  flatten: {
    inputs: { x: '0 to maxRank' },
    attributes: { ones: 'uint = 0' },
    output: 'ones + 1',
    steps: ['require ones < maxRank', 'return tensor(x.type, concat(repeat(1, ones), [x.size]))'],
    more: examples(['flatten(float[2,3], ones=2)', 'float[1,1,6]']),
    slip: ['[x.size]', '[x.size + 1]'],
  },
  where: {
    inputs: { x: '1 to N' },
    output: ['int64', 2],
    steps: ['require x.size > 0', 'return tensor(int64, [x.rank, between(1, x.size)])'],
    more: examples(['where(float[2,2])', 'int64[2,1..4]'], ['where(float[n,3])', 'int64[2,1..3 * n]']),
    slip: ['between(1,', 'between(2,'],
  },
};

export function valuedSpec(operators = VALUED) {
  const files = Object.entries(operators).map(([op, rest]) => ({
    path: `${op}.yaml`,
    text: definition({ op, ...rest }),
  }));
  return readDefinitions({ path: 'optable.yaml', text: CONFIG + WIDE }, files);
}

export function withSlip(op, [from, to] = VALUED[op].slip) {
  return { [op]: { ...VALUED[op], steps: VALUED[op].steps.map((step) => step.replace(from, to)), more: '' } };
}

export function checked(operators) {
  const {
    findings,
    operators: [status],
  } = checkSpecification(valuedSpec(operators), {});
  const faults = findings.filter(({ rule }) => !rule.startsWith('doc-'));
  return { ...status, faults: faults.map(({ rule, callText, message }) => `${rule}: ${callText ?? message}`) };
}

export function expectProof(op) {
  expect(checked({ [op]: VALUED[op] })).toEqual({ op, verdict: 'passed', ranks: 'all', faults: [] });
  expect(checked(withSlip(op))).toMatchObject({ verdict: 'failed' });
}
