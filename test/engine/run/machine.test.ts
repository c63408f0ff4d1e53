import { expect, test } from 'vitest';
import { untilHalt } from '../../../src/engine/run/halt.js';
import { Machine } from '../../../src/engine/run/machine.js';
import { runCall } from '../../../src/engine/run/run-call.js';
import { DEFAULT_TENSOR_LIMITS } from '../../../src/model/specification.js';
import { formatValue, Tensor } from '../../../src/model/value.js';

// Step trees are built by hand here, as only prose has words for loops and assignment.
const span = { file: { path: 'a', text: '' }, start: 0, end: 0 };
const node = (kind, fields) => ({ kind, span, ...fields });

/** A string stands for a variable, an array for a list, and a number or boolean for itself. */
function of(value) {
  if (Array.isArray(value)) return node('list', { items: value.map(of) });
  if (typeof value === 'string') return node('name', { name: value });
  return typeof value === 'object' ? value : node('literal', { value });
}

const binary = (left, operator, right) => node('binary', { operator, left: of(left), right: of(right) });
const builtin = (name, ...args) => node('builtin', { name, args: args.map(of) });
const item = (list, index) => node('index', { list: of(list), index: of(index) });
const shape = (tensor) => node('member', { tensor: of(tensor), member: 'shape' });
const set = (target, value) => node('assign', { target: of(target), value: of(value) });
const give = (value) => node('return', { value: of(value) });
const when = (test, ...ifTrue) => node('if', { test: of(test), ifTrue, ifFalse: [] });
const each = (variable, list, ...body) => node('each', { variable, list: of(list), body });
const call = (parameters, body, ...args) => node('call', { routine: { parameters, body, span }, args: args.map(of) });

const universe = { dataTypes: ['int8'], limits: DEFAULT_TENSOR_LIMITS };
const args = new Map([['input', new Tensor('int8', [2, 3])]]);

function run(...body) {
  const result = untilHalt(() => formatValue(new Machine(universe, { span }, args).run(body, span).value));
  return typeof result === 'string' ? result : `${result.kind}: ${result.reason}`;
}

test('a loop skips with continue and ends with break', () => {
  const loop = each(
    'n',
    [1, 2, 3, 4, 5],
    when(binary('n', '==', 2), node('continue')),
    when(binary('n', '==', 4), node('break')),
    set('sum', binary('sum', '+', 'n')),
  );
  expect(run(set('sum', 0), loop, give('sum'))).toBe('4');
});

test('break leaves only the inner loop, and return leaves both', () => {
  const outer = each('a', [1, 2, 3], each('b', [1], node('break')), when(binary('a', '==', 2), give('a')));
  expect(run(outer, give(0))).toBe('2');
});

test('an assignment to a copy leaves the original alone', () => {
  expect(run(set('copy', 'input'), set(item(shape('copy'), 0), 9), give(['input', 'copy']))).toBe(
    '[int8[2,3], int8[9,3]]',
  );
});

test('setting the item just past the end appends, and further is a fault', () => {
  expect(run(set('xs', [1]), set(item('xs', 1), 2), give('xs'))).toBe('[1, 2]');
  expect(run(set('xs', [1]), set(item('xs', 2), 2))).toBe('fault: the index 2 is outside a list of 1 item');
});

test('and and or stop early', () => {
  const faulty = binary(item([], 0), '==', 1);
  expect(run(give([binary(false, 'and', faulty), binary(true, 'or', faulty)]))).toBe('[false, true]');
});

test("a comprehension's variable does not outlive it", () => {
  const squares = node('comprehension', { item: binary('x', '*', 'x'), variable: 'x', list: of([1, 2]) });
  expect(run(set('x', 7), give([squares, 'x']))).toBe('[[1, 4], 7]');
});

test('a routine has its own variables, and may take an absent argument', () => {
  const body = [set('x', 1), give(node('given', { operand: of('extra') }))];
  expect(run(set('x', 7), give([call(['extra'], body, 'unset'), 'x']))).toBe('[false, 7]');
});

test('a requirement rejects from inside a routine', () => {
  expect(run(give(call([], [node('require', { test: of(false), reason: 'no' })])))).toBe('rejected: no');
});

test.each([
  [[give('missing')], '`missing` is read, but has no value'],
  [[give(item([1], -1))], 'the index -1 is outside a list of 1 item'],
  [[node('unpack', { names: ['a'], value: of([1, 2]) })], 'cannot take the list [1, 2]'],
  [[set('x', 1)], 'the steps end without returning a value'],
  [[node('unread')], 'this step could not be read'],
])('fault %#', (body, reason) =>
  expect(run(...body)).toMatch(new RegExp(`^fault: .*${reason.replace(/[[\]]/g, '\\$&')}`)),
);

const forever = (...body) => node('while', { test: of(true), body });
const countUp = (stride, ...more) =>
  node('while', { test: binary('n', '<', 2e6), body: [set('n', binary('n', '+', stride)), ...more] });
const doubled = [set('xs', [1]), each('n', builtin('range', 60), set('xs', ['xs', 'xs']))];
const doubledLater = [set('xs', [1]), each('n', builtin('range', 60), set('xs', [1, 'xs', 'xs']))];

test.each([
  ['a loop that ends too late', [set('n', 0), countUp(1)]],
  ['a list that doubles', [set('xs', [1]), forever(set('xs', builtin('concat', 'xs', 'xs')))]],
  ['a number that is squared', [set('x', 3), forever(set('x', binary('x', '*', 'x')))]],
  ['long lists made again and again', [forever(set('xs', builtin('range', 100_000)))]],
  ['comparing a list of 2^60 items', [...doubled, give(binary('xs', '==', 'xs'))]],
  ['the same, behind a number', [...doubledLater, give(binary('xs', '==', 'xs'))]],
])('%s meets a limit', (_what, body) => expect(run(...body)).toMatch(/^fault: .*limit of/));

test('a fault does not spell out a list of 2^60 items', () => {
  expect(run(...doubled, when('xs'))).toMatch(/^fault: expected true or false, but the value is \[{9}.{0,2000}$/);
});

function outcomeOf(value, trace) {
  const operator = {
    name: 'f',
    parameters: [{ name: 'input', type: { kind: 'tensor' } }],
    algorithm: { form: 'prose', cellsRejectFirst: false, body: [set('x', shape('input')), give(value)], span },
  };
  return runCall(universe, operator, { op: 'f', args }, { trace });
}

test('an output with an invalid dimension is a fault, and failure a rejection', () => {
  const empty = builtin('tensor', node('literal', { value: 'int8' }), [0]);
  expect(outcomeOf(empty)).toMatchObject({ kind: 'fault', reason: expect.stringContaining('the dimension 0') });
  expect(outcomeOf(node('failure')).kind).toBe('rejected');
});

test('the trace lists each step with its value', () => {
  const trace = [];
  outcomeOf('input', trace);
  expect(trace.map(({ describe }) => describe())).toEqual(['x = [2, 3]', 'returns int8[2,3]']);
});

test.each([
  ['has no exit', [forever()]],
  ['changes nothing', [set('n', 0), set('stride', 0), countUp('stride')]],
  [
    'forgets to count',
    [set('n', 0), set('m', 0), node('while', { test: binary('n', '<', 1), body: [set('m', binary('m', '+', 1))] })],
  ],
])('a loop that %s is a fault of the steps', (_what, body) => expect(run(...body)).toBe('fault: the steps do not end'));
