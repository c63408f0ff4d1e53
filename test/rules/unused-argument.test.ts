import { expect, test } from 'vitest';
import { checkSpecification } from '../support/check.js';
import { CONFIG, read } from '../support/definitions.js';
import { algorithm, option, output, readSteps, THROW } from '../support/prose.js';

const named = (spec, id, options = {}) =>
  checkSpecification(spec, options).findings.flatMap(({ rule, operand }) => (rule === id ? operand : []));

function definition(attributes, steps, types = 'same as x', more = '') {
  const text = `op: f
inputs:
  x: {types: any, ranks: N}
attributes: {${attributes}}
outputs:
  y: {types: ${types}, ranks: N}
steps: |
  ${steps.join('\n  ')}
${more}`;
  const functions = 'functions:\n  pick:\n    parameters: [a, b]\n    steps: return a\n';
  const spec = read(text, CONFIG + functions);
  expect(spec.findings).toEqual([]);
  return spec;
}

const ORDER = 'order: {type: list of uint}';
const AXES = 'require all([axis < x.rank for axis in order]) and distinct(order)';
const WHOLE = 'require size(order) == x.rank';
const FLOAT = 'require to in [float32, float16]';

test.each([
  ['to: {type: dataType}', [FLOAT, 'return x'], 'same as x', ['to']],
  ['to: {type: dataType, default: float32}', ['return x'], 'any', ['to']],
  ['to: {type: [float32, int32]}', ['return x'], 'any', ['to']],
  ['to: {type: dataType}', ['return tensor(pick(x.type, to), x.shape)'], 'any', ['to']],
  ['to: {type: dataType}', ['return tensor(pick(to, x.type), x.shape)'], 'any', []],
  ['to: {type: dataType}', ['return if to == int32 then tensor(int32, []) else x'], 'any', []],
  ['to: {type: dataType, default: float32}', [FLOAT, 'return x'], 'same as x', []],
  ['as: {type: dataType}, to: {type: dataType, optional: true}', ['return tensor(as, [])'], 'any', []],
  [ORDER, [AXES, WHOLE, 'return x'], 'same as x', ['order']],
  [ORDER, [AXES, WHOLE, 'return tensor(x.type, [x.shape[i] for i in range(size(order))])'], 'same as x', ['order']],
  [ORDER, [AXES, WHOLE, 'return tensor(x.type, [x.shape[i] for i in order])'], 'same as x', []],
  [ORDER, [AXES, 'return x'], 'same as x', []],
  [ORDER, [WHOLE, 'return x'], 'same as x', []],
  [ORDER, [AXES, 'require size(order) == min(2, x.rank)', 'return x'], 'same as x', []],
  ['xs: {type: list of int}', ['require x.rank == 2 and 1 in xs', 'return x'], 'same as x', []],
  ['perm: {type: list of int}', ['require size(perm) == x.rank', 'return x'], 'same as x', ['perm']],
])('%s with %j and an output of %s leaves unused: %j', (attributes, steps, types, unused) => {
  expect(named(definition(attributes, steps, types), 'unused-argument')).toEqual(unused);
});

test('`allow` accepts an argument', () => {
  const spec = definition('to: {type: dataType}', ['return x'], 'any', 'allow: {unused-argument: [to]}');
  expect(named(spec, 'unused-argument')).toEqual([]);
});

const TYPE = option('type');
const SIZES = option('sizes');
const PERMUTATION = `1. If ${SIZES} does not exist, then ${THROW}.
1. If ${SIZES}'s size is not |input|'s rank, or ${SIZES} contains duplicates, then ${THROW}.
1. If any item of ${SIZES} is not less than |input|'s rank, then ${THROW}.
1. Let |shape| be a clone of |input|'s shape.
1. For each |i| in the range 0 to |input|'s rank, exclusive:`;
const KEEP = algorithm(
  'To <dfn>keep</dfn> given [=/list=] |shape| and [=/list=] |order|, run these steps:',
  '1. If |order| is empty, then return failure.\n1. Return |shape|.',
);

test.each([
  [`${PERMUTATION}\n    1. Set |shape|[|i|] to |input|'s shape[|i|].\n${output('|shape|')}`, ['sizes']],
  [`${PERMUTATION}\n    1. Set |shape|[|i|] to |input|'s shape[${SIZES}[|i|]].\n${output('|shape|')}`, []],
  [
    `${PERMUTATION}\n    1. If ${SIZES}[|i|] is 0, then break.\n    1. Set |shape|[|i|] to 1.\n${output('|shape|')}`,
    [],
  ],
  [`${PERMUTATION}\n    1. Shuffle |shape| as ${SIZES} says.\n${output('|shape|')}`, []],
  [
    `${PERMUTATION}\n    1. Set |shape|[|i|] to 1.
1. Let |kept| be the result of [=keeping=] given |shape| and ${SIZES}. If that returns failure, then ${THROW}.
${output('|kept|')}`,
    ['sizes'],
  ],
  [`1. If ${TYPE} is not the output tensor's allowed data types, then ${THROW}.\n1. Return |input|.`, ['type']],
  [output('« »', TYPE), []],
])('a document: %#', (steps, unused) => {
  expect(named(readSteps(steps, KEEP).spec, 'unused-argument', { ops: ['fold'] })).toEqual(unused);
});

test('an attribute that nothing reads gets a hint', () => {
  const attributes = 'a: {type: uint}, b: {type: uint}, c: {type: float}, d: {type: bool}';
  const spec = definition(attributes, ['require a > 0', 'return x'], 'any', 'allow: {unused-attribute: [d]}');
  expect(named(spec, 'unused-attribute', { hints: true })).toEqual(['b', 'c']);
  expect(named(spec, 'unused-attribute')).toEqual([]);
});
