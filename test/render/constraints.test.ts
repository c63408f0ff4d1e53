import { describe, expect, test } from 'vitest';
import { parseCall } from '../../src/language/parse-call.js';
import { constraintsView } from '../../src/render/constraints/view.js';
import { replayOf } from '../support/constraints.js';
import { read, withSteps } from '../support/definitions.js';
import { algorithm, option, readSteps, THROW } from '../support/prose.js';

const listOf = (spec) =>
  constraintsView(spec, spec.tables[0], (parts) => parts.map(({ text }) => text).join('')).lists[0];
const linesOf = (spec) => {
  const { constraints, definitions } = listOf(spec);
  return [
    ...constraints.map(({ condition }) => condition),
    ...definitions.map(({ name, value }) => `${name}: ${value}`),
  ];
};

const FUNCTIONS = {
  below: ['n, limit', 'require n < limit else "too large"\nreturn n'],
  allBelow: ['items, i', 'return all([below(i + x, 3) >= 0 for x in items])'],
  width: ['n', 'return if n == 0 then 4 else 1'],
  sameShape: ['a, b', 'return not given(a) or a.shape == b.shape'],
};
const definition = (steps) => withSteps(`${steps}\nreturn [x]`, FUNCTIONS);

function expectAgreement(spec, calls) {
  const operator = [...spec.operators.values()][0];
  const replay = replayOf(spec, operator);
  const results = calls.map((text) => replay(parseCall(text, spec).call));
  expect(results).not.toContain('differs');
  expect(results).toContain('agrees: accepted');
}

describe('the constraints of a definition', () => {
  const shapes = ['', '1', '3', '1,2', '2,2'];
  const calls = shapes.flatMap((x) =>
    ['', ...shapes.map((bias) => `, bias=float32[${bias}]`)].flatMap((bias) =>
      ['', ', axis=1', ', axis=2, layout=nhwc'].map((rest) => `f(float32[${x}]${bias}${rest})`),
    ),
  );

  test.each([
    [
      'require width(axis) > x.rank',
      ['width is greater than the rank of x.', 'width: 4 if axis equals 0, and otherwise 1'],
    ],
    ['require 1 <= x.rank', ['The rank of x is at least 1.']],
    ['require sameShape(bias, x)', ['If bias is given, then the shape of bias equals the shape of x.']],
    ['require sameShape(x, x) or axis == 0', ['The shape of x equals the shape of x or axis equals 0.']],
    ['let _n = below(axis + 1, x.rank)', ['axis + 1 is less than the rank of x.']],
    [
      'let _n = if layout == "nhwc" then below(axis, 2) else below(x.rank, 2)',
      [
        'If layout equals "nhwc", then axis is less than 2.',
        'If layout does not equal "nhwc", then the rank of x is less than 2.',
      ],
    ],
    [
      'require axis == 0 or below(axis, x.rank) > 0',
      ['If axis does not equal 0, then axis is less than the rank of x.', 'axis equals 0 or axis is greater than 0.'],
    ],
    [
      'let _s = [below(n, 3) for n in x.shape if n > axis]',
      ['For each n in the shape of x, if n is greater than axis, then n is less than 3.'],
    ],
    [
      'require all([allBelow(x.shape, i) for i in range(axis)])',
      [
        'For each i from 0 to axis - 1, for each x′ in the shape of x, i + x′ is less than 3.',
        'For each i from 0 to axis - 1, for each x′ in the shape of x, i + x′ is at least 0.',
      ],
    ],
    [
      'let _s = if given(bias) then broadcast(x.shape, bias.shape) else []',
      ['If bias is given, then the shape of x and the shape of bias can be broadcast together.'],
    ],
    ['let axis = 2 * axis + 1\nrequire axis > x.rank', ['axis′ is greater than the rank of x.', 'axis′: 2 × axis + 1']],
    [
      'require axis == 0 and x.rank == 1 or not (axis in x.shape)',
      ['(axis equals 0 and the rank of x equals 1) or axis is not in the shape of x.'],
    ],
  ])('%s', (steps, lines) => {
    const spec = definition(steps);
    expect(linesOf(spec)).toEqual(lines);
    expectAgreement(spec, calls);
  });

  test('an anchor stays when other requirements come, go or move, and when the reason changes', () => {
    const anchors = (...steps) => listOf(definition(steps.join('\n'))).constraints.map(({ anchor }) => anchor);
    const [first, second, third] = [
      'let _a = below(axis, 3)',
      'let _b = below(x.rank, 3)',
      'require x.size > 1 else "a"',
    ];
    const [a, b, c] = anchors(first, second, third);
    expect(new Set([a, b, c]).size).toBe(3);
    expect(anchors(third.replace('"a"', '"b"'), 'let _c = below(x.size, 3)', second, first)).toEqual([
      c,
      expect.any(String),
      b,
      a,
    ]);
  });

  test('an operator that is called brings its requirements, with its defaults put in', () => {
    const head = (op, attributes) =>
      `op: ${op}\ninputs: {x: {types: any, ranks: N}}\nattributes: ${attributes}\noutputs: {y: {types: any, ranks: N}}\nsteps: |\n`;
    const spec = read([
      `${head('f', '{n: {type: uint, optional: true}}')}  return op.g(op.g(x), axis=n)\n`,
      `${head('g', '{axis: {type: uint, default: 1}}')}  require axis < x.rank else "no such axis"\n  return x\n`,
    ]);
    expect(linesOf(spec)).toEqual([
      "The arguments of g(x = x) fit that operator's signature and table.",
      'The rank of x is greater than 1.',
      "The arguments of g(x = g(x = x), axis = n) fit that operator's signature and table.",
      '(n if n is given, and otherwise 1) is less than the rank of g(x = x).',
    ]);
    expect(listOf(spec).constraints[1].reason).toBe('in g, no such axis');
  });

  test('a requirement that constant arguments meet is left out', () => {
    const head = (op) => `op: ${op}\ninputs: {x: {types: any, ranks: N}}\noutputs: {y: {types: any, ranks: N}}\n`;
    const callee = `${head('g')}attributes: {k: {type: uint}}\nsteps: |\n  require k < 5 and k >= 3\n  return x\n`;
    expect(linesOf(read([`${head('f')}steps: return op.g(x, k=3)\n`, callee]))).toHaveLength(1);
  });

  test('a condition that is tested twice keeps both reasons', () => {
    const { constraints } = listOf(definition('require axis < 3 else "far"\nlet _a = below(axis, 3)'));
    expect(constraints).toMatchObject([{ label: 'C1', reason: 'far; too large' }]);
  });
});

describe('the constraints of a document', () => {
  const [axis, flag, sizes] = ['axis', 'flag', 'sizes'].map(option);
  const calls = ['', ', flag=true'].flatMap((more) =>
    ['', ', axis=1', ', sizes=[0,2]', ', axis=2, sizes=[1,3]'].map((rest) => `fold(float32[2]${more}${rest})`),
  );

  test.each([
    [
      `1. If ${flag} is true, then return |input|.\n1. If ${axis} is 1, then ${THROW}.`,
      ['If flag is false, then axis does not equal 1.'],
    ],
    [
      `1. If ${flag} is true, then set ${axis} to 1.\n1. If ${axis} is 1, then ${THROW}.`,
      ['axis′ does not equal 1.', 'axis′: 1 if flag is true, and otherwise axis'],
    ],
    [
      `1. If ${sizes} [=map/exists=]:\n    1. [=list/For each=] |n| of ${sizes}:\n        1. If |n| is 0, then [=iteration/continue=].\n        1. If |n| is less than 2, then ${THROW}.`,
      ['If sizes is given, then for each n in sizes, if n does not equal 0, then n is at least 2.'],
    ],
    [
      `1. [=list/For each=] |n| of |input|'s [=MLOperand/shape=]:\n    1. If |n| is 1, then [=iteration/break=].\n    1. If |n| is 3, then ${THROW}.`,
      [
        'For each n in turns, if n does not equal 1, then n does not equal 3.',
        "turns: the list of the items reached by the step “For each n of input's shape”",
      ],
    ],
    [
      `1. Let |total| be 0.\n1. [=list/For each=] |n| of |input|'s [=MLOperand/shape=]:\n    1. Set |total| to |total| * 2 + |n|.\n1. If |total| is 3, then ${THROW}.`,
      ['total does not equal 3.', "total: the value of total after the step “For each n of input's shape”"],
    ],
    [`1. If [=checking=] given ${axis} returns false, then ${THROW}.`, [expect.stringContaining('(axis)')]],
  ])('%s', (steps, lines) => {
    const more = algorithm(
      'To <dfn lt="checking">check</dfn> given |n|:',
      '1. If |n| is 1, then return false.\n1. Return true.',
    );
    const { spec } = readSteps(`${steps}\n1. Return |input|.`, more);
    expect(linesOf(spec)).toEqual(lines);
    expectAgreement(spec, calls);
  });

  test('a step that was not understood is listed', () => {
    expect(linesOf(readSteps('1. Ponder the stars.\n1. Return |input|.').spec)).toEqual([
      'This step, which was not understood, may require more: “Ponder the stars”.',
    ]);
  });
});
