import { expect, test } from 'vitest';
import { outcomeToJson } from '../../../src/model/call.js';
import { DEFAULT_TENSOR_LIMITS } from '../../../src/model/specification.js';
import { inferData } from '../../../src/workspace/infer.js';
import { specOf } from '../../support/operators.js';

const span = { file: { path: 'a', text: '' }, start: 0, end: 0 };
const name = (text) => ({ kind: 'name', name: text, span });
const optional = (parameter, type, rest) => ({ name: parameter, type, optional: true, ...rest });
const uints = { kind: 'list', item: { kind: 'uint' } };
const output = { kind: 'builtin', name: 'tensor', args: [name('type'), { kind: 'list', items: [name('size')] }] };
const operator = {
  name: 'make',
  parameters: [
    { name: 'input', type: { kind: 'tensor' }, optional: false },
    optional('more', { kind: 'list', item: { kind: 'tensor' } }),
    optional('size', { kind: 'uint' }, { default: 3 }),
    optional('type', { kind: 'dataType' }, { default: 'int8' }),
    optional('offset', { kind: 'int' }),
    optional('scale', { kind: 'float' }),
    optional('keep', { kind: 'bool' }),
    optional('mode', { kind: 'enum', values: ['near', 'far'] }),
    optional('parts', { kind: 'union', members: [{ kind: 'uint' }, uints] }),
  ],
  algorithm: { form: 'yaml', cellsRejectFirst: true, body: [{ kind: 'return', value: output, span }], span },
};
const spec = {
  dataTypes: ['int8', 'int32'],
  limits: DEFAULT_TENSOR_LIMITS,
  ignoredArguments: ['label'],
  operators: new Map([['make', operator]]),
};

const tensor = (...shape) => ({ dataType: 'int8', shape });
const answerTo = (json) => outcomeToJson(inferData(spec, json));
const answer = (args) => answerTo({ op: 'make', args: { input: tensor(), ...args } });

test('defaults fill in, and given values replace them', () => {
  expect(answer({})).toEqual({ outputs: [tensor(3)] });
  expect(answer({ size: 5, type: 'int32' })).toEqual({ outputs: [{ dataType: 'int32', shape: [5] }] });
});

test.each([
  { label: 'anything' },
  { offset: -(2 ** 31), parts: 2 ** 32 - 1 },
  { parts: [], scale: -0.5, keep: false, mode: 'far' },
  { input: tensor(2 ** 31 - 1), more: [tensor(1)] },
])('accepts %j', (args) => expect(answer(args)).toEqual({ outputs: [tensor(3)] }));

test.each([
  [{ size: -1 }, /^size is -1, not a whole number/],
  [{ size: 1.5 }, /^size is 1.5/],
  [{ size: 2 ** 32 }, /^size is 4294967296/],
  [{ offset: 2 ** 31 }, /^offset is 2147483648/],
  [{ scale: Infinity }, /^scale is not a finite/],
  [{ mode: 'mid' }, /not one of near, far/],
  [{ type: 'int7' }, /not one of int8, int32/],
  [{ parts: [1, -1] }, /^parts has an item that is -1/],
  [{ more: [] }, /at least one operand/],
  [{ more: [tensor(0)] }, /dimension 0/],
  [{ input: tensor(1.5) }, /dimension 1.5/],
  [{ input: tensor(2 ** 31) }, /dimension 2147483648/],
  [{ input: tensor(2 ** 16, 2 ** 15) }, /more than 2147483647 elements/],
  [{ input: { dataType: 'int7', shape: [] } }, /unknown data type/],
])('rejects %j', (args, reason) => expect(answer(args)).toEqual({ rejected: expect.stringMatching(reason) }));

test.each([
  [{ input: undefined }, /needs the argument `input`/],
  [{ sise: 1 }, /no argument `sise`. Did you mean `size`/],
  [{ constructor: 1 }, /no argument `constructor`/],
  [{ size: '1' }, /`size` must be a number/],
  [{ size: null }, /`size` must be a number/],
  [{ keep: 0 }, /true or false/],
  [{ parts: [[1]] }, /a number or a list/],
  [{ input: { dataType: 'int8' } }, /must be a tensor/],
  [{ input: tensor(true) }, /must be a tensor/],
  [{ size: -1, keep: 0 }, /true or false/],
])('%j is no call', (args, reason) => expect(answer(args)).toEqual({ invalid: expect.stringMatching(reason) }));

test.each([[null], [[]], [3], [{ op: 'make' }], [{ op: 1, args: {} }], [{ op: '__proto__', args: {} }]])(
  'the line %j is no call',
  (json) => expect(Object.keys(answerTo(json))).toEqual(['invalid']),
);

test('an array with a hole is no shape and no list', () => {
  const holed = Object.assign([], { 0: 2, 2: 3 });
  expect(answer({ input: { dataType: 'int8', shape: holed } })).toEqual({ invalid: '`input` must be a tensor' });
  expect(answer({ parts: holed })).toEqual({ invalid: expect.stringContaining('`parts` must be') });
});

test.each([
  ['', ['label']],
  ['ignoredArguments: [name, note]', ['name', 'note']],
  ['ignoredArguments: []', []],
])('with %j, a call may carry %j', (config, expected) => {
  const own = specOf({ steps: 'return x' }, config);
  const kindWith = (extra) =>
    inferData(own, { op: 'f', args: { x: { dataType: 'int32', shape: [] }, [extra]: '' } }).kind;
  expect(own.findings).toEqual([]);
  expect(['label', 'name', 'note'].filter((extra) => kindWith(extra) === 'accepted')).toEqual(expected);
});
