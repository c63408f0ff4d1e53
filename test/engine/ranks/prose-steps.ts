// Loops, jumps and assignments, which only prose has, built from expressions of the step language.
import { Tensor } from '../../../src/model/value.js';
import { specOf } from '../../support/operators.js';

const NUMBER = 'int = 0';
const LIST = 'list of int = []';
const VARIABLES = { i: NUMBER, j: NUMBER, d: NUMBER, n: NUMBER, t: NUMBER, out: LIST };
const MORE_INPUTS = { xs: ['any', 'N', 'variadic: true'], z: ['any', 'N', 'optional: true'] };
const parsed = new Map();

/** It may name the inputs `x` and `y`, `MORE_INPUTS`, the attribute `axes`, and `VARIABLES`. */
export function expression(text) {
  if (!parsed.has(text)) {
    const attributes = { ...VARIABLES, axes: LIST };
    const spec = specOf({
      inputs: { x: 'N', y: 'N', ...MORE_INPUTS },
      attributes,
      steps: [`let _value = ${text}`, 'return x'],
    });
    const { algorithm } = spec.operators.get('f');
    if (!algorithm) throw new Error(`${text}: ${spec.findings.map(({ message }) => message)}`);
    parsed.set(text, algorithm.body[0].value);
  }
  return parsed.get(text);
}

const step = (kind, texts, more) => {
  const parts = Object.entries(texts).map(([key, text]) => [key, expression(text)]);
  return { kind, ...Object.fromEntries(parts), ...more, span: (parts[0]?.[1] ?? expression('0')).span };
};

export const set = (target, value) => step('assign', { value, target });
export const append = (item) => set('out', `concat(out, [${item}])`);
export const need = (test) => step('require', { test });
export const assert = (test) => step('assert', { test });
export const give = (value) => step('return', { value });
export const when = (test, ifTrue, ifFalse = []) => step('if', { test }, { ifTrue, ifFalse });
export const each = (variable, list, ...body) => step('each', { list }, { variable, body });
export const repeat = (test, ...body) => step('while', { test }, { body });
export const unread = () => step('unread', {});
export const jump = (kind) => step(kind, {});

/** An operator with these steps, and the table of a description as `specOf` takes it. */
export function withBody(body, description = {}) {
  const spec = specOf({ steps: 'return x', ...description });
  const operator = spec.operators.get('f');
  return { spec, operator: { ...operator, algorithm: { ...operator.algorithm, body } } };
}

const NUMBERS = [
  '1',
  '2',
  'n',
  'n',
  'd',
  'd',
  'n + 1',
  'n - 1',
  'd + 1',
  'max(1, n)',
  'size(out)',
  'x.rank',
  'min(d, 5)',
];
const TESTS = [
  'd > 1',
  'd == 1',
  'n < 3',
  'n == 7',
  'n < x.rank',
  'size(out) < 8',
  'd in axes',
  'd < x.rank',
  'n != d',
];
const LISTS = ['x.shape', 'x.shape', 'range(x.rank)', 'range(1, x.rank)', 'axes', 'drop(x.shape, 1)'];

function randomSteps(random, depth) {
  const number = () => random.oneOf(NUMBERS);
  const test = () => random.oneOf(TESTS);
  const simple = [
    () => append(number()),
    () => append('max(1, min(d, 9))'),
    () => set('n', 'n + 1'),
    () => set('n', number()),
    () => set(`out[${random.oneOf(['n', 'size(out)', '0', 'd'])}]`, number()),
    () => need(test()),
    () => need(`validDimension(${number()})`),
  ];
  const nested = [
    () => when(test(), randomSteps(random, depth - 1), random.chance(0.4) ? randomSteps(random, depth - 1) : []),
    () => when(test(), [random.oneOf([jump('break'), jump('continue'), give('x')])]),
  ];
  const one = () => random.oneOf(depth > 0 && random.chance(0.35) ? nested : simple)();
  return Array.from({ length: random.integer(1, 2) }, one);
}

/** A few loops that build a shape. */
export function randomLoops(random) {
  const loop = () =>
    random.chance(0.8)
      ? [each('d', random.oneOf(LISTS), ...randomSteps(random, 2))]
      : [set('i', '0'), repeat('i < x.rank', set('d', 'x.shape[i]'), set('i', 'i + 1'), ...randomSteps(random, 1))];
  const body = [
    set('n', random.oneOf(['0', '0', '1', 'x.rank'])),
    set('out', random.oneOf(['[]', '[]', '[1]', 'x.shape'])),
    ...loop(),
    ...(random.chance(0.3) ? loop() : []),
    ...(random.chance(0.3) ? [need('all([validDimension(t) for t in out])')] : []),
    give(`tensor(x.type, ${random.oneOf(['out', 'out', 'out', 'take(x.shape, n)', 'concat(out, [min(9, n)])'])})`),
  ];
  const output = random.oneOf(['N', 'N', 'same as x', '0 to x.rank', '1 to N', '0 to 8', 'x.rank + 1']);
  const seeds = [{ op: 'f', args: new Map([['x', new Tensor('float32', [2, 1, 3])]]) }];
  return { ...withBody(body, { attributes: { axes: 'list of uint = []' }, output }), seeds };
}
