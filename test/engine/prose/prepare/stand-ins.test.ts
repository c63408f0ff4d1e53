import { describe, expect, test } from 'vitest';
import { explainCall } from '../../../../src/engine/run/explain.js';
import { runCall } from '../../../../src/engine/run/run-call.js';
import { parseCall } from '../../../../src/language/parse-call.js';
import { printExpression } from '../../../../src/model/print.js';
import { routinesIn } from '../../../../src/model/steps.js';
import { checkSpecification } from '../../../support/check.js';
import {
  algorithm,
  method,
  option,
  output,
  proseDocument,
  readSteps,
  readText,
  THROW,
} from '../../../support/prose.js';

/** The stand-in of the first algorithm that `fold` calls. */
function standInOf({ spec }) {
  return routinesIn(spec.operators.get('fold').algorithm.body)[0].standIn;
}

describe('an algorithm on two shapes', () => {
  const STEPS = `1. While |p|'s size is less than |q|'s size, prepend 1 to |p|.
1. While |q|'s size is less than |p|'s size, prepend 1 to |q|.
1. Let |r| be « ».
1. For each |i| in the range 0 to |p|'s size, exclusive:
    1. If |p|[|i|] is not |q|[|i|], and |p|[|i|] is not 1, and |q|[|i|] is not 1, return failure.
    1. Append the maximum of |p|[|i|] and |q|[|i|] to |r|.
1. Return |r|.`;
  const blending = (steps, other = `${option('extra')}'s shape`, more = '') =>
    readSteps(
      `1. Let |s| be the result of [=blending=] |input|'s shape and ${other}.\n1. If |s| is failure, then ${THROW}.\n${output('|s|')}`,
      algorithm('To <dfn>blend</dfn> |p| and |q|, run these steps. |p| and |q| are lists of integers.', steps) + more,
    );

  test('is proved to be a built-in, whatever its name', () => {
    const read = blending(STEPS);
    const { value, domains } = standInOf(read);
    expect([printExpression(value), domains]).toEqual([
      'if broadcastable(p, q) then broadcast(p, q) else failure',
      ['dimensions', 'dimensions'],
    ]);
    expect([read.fold('extra=float32[5,1,1,4]'), read.fold('extra=float32[5]')]).toEqual([
      'float32[5,2,3,4]',
      'rejected',
    ]);
  });

  test.each([
    ['second', 'if |q|[|i|] is 1 or |q|[|i|] is |p|[|i|], then append |p|[|i|] to |r|.', 'return failure'],
    ['first', 'if |q|[|i|] is not 1 and |q|[|i|] is not |p|[|i|], then return failure.', 'append |p|[|i|] to |r|'],
  ])('is proved where one branch appends and the %s returns, unless it appends a wrong item', (_, branch, other) => {
    const body = `    1. If |p|[|i|] is 1, then append |q|[|i|] to |r|.
    1. Otherwise, ${branch}
    1. Otherwise, ${other}.
`;
    const steps = STEPS.replace(/( {4}1\. .*\n)+/, body);
    expect(printExpression(standInOf(blending(steps)).value)).toContain('broadcast(p, q)');
    const wrong = blending(steps.replace('append |p|[|i|]', 'append the minimum of |p|[|i|] and 1000'));
    expect([wrong.findings.filter((each) => each.startsWith('unread')), standInOf(wrong)]).toEqual([[], undefined]);
  });

  test('is still run step by step by the interpreter', () => {
    const { spec, lineOf } = blending(STEPS);
    const trace = [];
    const { call } = parseCall('fold(float32[2,3], extra=float32[3])', spec);
    runCall(spec, spec.operators.get('fold'), call, { trace });
    expect(trace.map(({ step }) => lineOf(step.span))).toContain('1. Return |r|.');
  });

  test.each([
    ['at a high index', 'If |i| is greater than 70, set |p|[|i|] to 1.'],
    ['in the last rounds of a long list', "If |p|'s size is 3 * 11, continue."],
    ['after a break', 'If |i| is 40, break.'],
    ['for a range of sizes', 'If |q|[|i|] is greater than 1000 and |q|[|i|] is less than 2000, return failure.'],
    ['by a fault before a return', 'If |i| is 9, let |z| be |q|[|i| + 1].'],
    ['at an earlier index', 'If |i| is 9, set |r|[0] to 1.'],
    ['in the other list', 'If |i| is 9, set |q|[|i|] to 1.'],
  ])('has no stand-in if it differs only %s', (_, step) => {
    const read = blending(STEPS.replace('exclusive:\n', `$&    1. ${step}\n`));
    expect([read.findings.filter((each) => each.startsWith('unread')), standInOf(read)]).toEqual([[], undefined]);
  });

  test('is still drawn as a broadcast', () => {
    const { spec } = blending(STEPS);
    const { call } = parseCall('fold(float32[2,3], extra=float32[3])', spec);
    const shapes = [
      { name: 'input', shape: [2, 3] },
      { name: 'extra', shape: [3] },
    ];
    expect(explainCall(spec, spec.operators.get('fold'), call).broadcasts).toEqual([{ shapes, result: [2, 3] }]);
  });

  test('has no stand-in if a count that it carries through the rounds changes the result', () => {
    const counting = STEPS.replace('1. For each', '1. Let |n| be 0.\n1. For each')
      .replace('exclusive:\n', '$&    1. Set |n| to |n| + 1.\n')
      .replace('1. Return |r|', '1. If |n| is 21, return failure.\n$&');
    expect(standInOf(blending(counting))).toBeUndefined();
  });

  test.each([
    ['gives other results', STEPS.replace('maximum', 'minimum'), 'extra=float32[1]', 'float32[1,1,1]'],
    [
      'pads at the other end',
      STEPS.replace('prepend 1 to |q|', 'append 1 to |q|'),
      'extra=float32[2]',
      'float32[2,3,4]',
    ],
    ['singles out a size', `1. If |q| contains 77, return failure.\n${STEPS}`, 'extra=float32[77,1,1,1]', 'rejected'],
    [
      'singles out a rank',
      `1. If |q|'s size is 6, return failure.\n${STEPS}`,
      'extra=float32[1,1,1,1,1,1]',
      'rejected',
    ],
  ])('runs as written if it %s', (_, steps, args, gives) => {
    const read = blending(steps);
    expect([standInOf(read), read.fold(args)]).toEqual([undefined, gives]);
  });

  test('runs as written where it may meet a 0, on which the two differ', () => {
    expect(blending(STEPS, option('sizes')).fold('float32[1], sizes=[0]')).toBe('float32[1]');
    const zero = '\n<p>A <dfn>valid dimension</dfn> is a non-negative integer.</p>\n';
    expect(blending(STEPS, undefined, zero).fold('float32[1], extra=float32[0]')).toBe('float32[1]');
  });
});

test.each([
  ['fold', 'spin'],
  ['spin', 'fold'],
])('a stand-in for positive items is not used by a caller that may give 0, with %s before %s', (...order) => {
  const tiles = (blocks) =>
    `1. If [=checking tiles=] given ${blocks} and |input|'s shape returns false, then ${THROW}.\n1. Return |input|.`;
  const steps = { fold: tiles("|input|'s shape"), spin: tiles('« |options|.{{SpinOptions/turns}} »') };
  const shared =
    algorithm(
      'To <dfn>check tiles</dfn> given |a| and |b|:',
      '1. Return the result of [=dividing=] given |a| and |b|.',
    ) +
    algorithm(
      'To <dfn data-lt=dividing>divide</dfn> given |a| and |b|:',
      `1. If |a|'s size is not |b|'s size, return false.
1. For each |i| in the range 0 to |b|'s size, exclusive:
    1. If |b|[|i|] % |a|[|i|] is not 0, return false.
1. Return true.`,
    );
  const { spec } = readText(proseDocument(undefined, order.map((op) => method(op, steps[op])).join('') + shared));
  const faults = checkSpecification(spec).findings.filter(({ rule }) => rule === 'step-fault');
  expect(faults.map(({ ops }) => ops)).toEqual([['spin']]);
});

describe('a numeric cast', () => {
  const CAST =
    algorithm(
      'To <dfn>cast</dfn> a number |v| to {{MLOperandDataType}} |t|, run these steps:',
      `1. If |t| is "int32", return [=squeeze=](|v|, -2147483648, 2147483647).
1. If |t| is "uint8", return [=squeeze=](|v|, 0, 255).
1. Let |top| be 2<sup>128</sup>.
1. Let |bottom| be -|top|.
1. Let |F| be the set of binary32 floating point values, with the special values |top| and |bottom| added.
1. Let |w| be the number in |F| that is closest to |v|, selecting the number with an even significand if there are two equally close values.
1. If |w| is |top|, return infinity.
1. If |w| is |bottom|, return -infinity.
1. Return |w|.`,
    ) +
    algorithm(
      'The <dfn>squeeze</dfn>(|v|, |low|, |high|) steps are:',
      '1. Set |v| to min(max(|v|, |low|), |high|).\n1. Round |v| to the nearest integer, ties to even.\n1. Return |v|.',
    );
  const CASTS = `1. Let |n| be the result of [=casting=] ${option('scale')} to ${option('type')}.\n`;
  const SIZED = `${CASTS}1. If |n| is not in the range 1 to 999, inclusive, then ${THROW}.\n${output('« floor(|n|) »')}`;

  const provedIn = (cast) => standInOf(readSteps(SIZED, cast)).domains[1];
  const before = (place, step) => CAST.replace(place, `1. ${step}\n    $&`);

  test('is proved to be the built-in for each data type', () => {
    const read = readSteps(SIZED, CAST);
    expect([read.findings, provedIn(CAST), read.fold('scale=300, type=uint8')]).toEqual([
      [],
      ['float32', 'int32', 'uint8'],
      'float32[255]',
    ]);
  });

  test('is proved where it clamps by comparing', () => {
    const steps = `1. If |v| is less than |low|, return |low|.
    1. If |v| is greater than |high|, return |high|.`;
    expect(provedIn(CAST.replace(/1. Set \|v\| to min.*/, steps))).toEqual(['float32', 'int32', 'uint8']);
  });

  test.each([
    ['1. Let |top|', 'If |v| is greater than 1000 and |v| is less than 2000, return 0.', ['int32', 'uint8']],
    ['1. Return |w|', 'If |w| is 77, return 78.', ['int32', 'uint8']],
    ['1. Round', 'If |v| is 300.5, return 301.', ['float32', 'uint8']],
    ['1. Round', 'If |v| is greater than 300.1 and |v| is less than 300.2, return |v|.', ['float32', 'uint8']],
    ['1. Round', 'If |v| * 3 is 3000, return 0.', ['float32']],
  ])('is not proved for the types that reach, before "%s", the step: %s', (place, step, proved) => {
    expect(provedIn(before(place, step))).toEqual(proved);
  });

  test('is not taken for unread where it is only past a limit', () => {
    const cast = before('1. Let |top|', 'Let |all| be the range 0 to 200000, exclusive.');
    expect(readSteps(SIZED, cast).outcomeOf('fold(float32[2])')).toMatchObject({ pastLimit: true });
  });

  test('is wrong if it changes numbers only between two that it names', () => {
    const step = 'If |v| is greater than 1000 and |v| is less than 2000, return 0.';
    expect(readSteps(SIZED, before('1. Let |top|', step)).spec.findings).toMatchObject([
      { rule: 'wrong-cast', message: expect.stringMatching(/1500 to float32 gives 0/) },
    ]);
  });

  test.each([
    ['0, 255', '-128, 127', /uint8 gives -1, which uint8 cannot hold/, 127],
    ['0, 255', '0, 254', /255 to uint8 gives 254, although uint8 holds/, 254],
    ['128</sup>', '127</sup>', /to float32 gives Infinity, although float32 holds/, 255],
  ])('is wrong with %s changed to %s, and runs as written', (from, to, message, size) => {
    const { spec, fold } = readSteps(SIZED, CAST.replace(from, to));
    expect(spec.findings).toMatchObject([
      { rule: 'wrong-cast', ops: ['fold'], message: expect.stringMatching(message) },
    ]);
    expect(fold('scale=300, type=uint8')).toBe(`float32[${size}]`);
  });

  test('that is wrong for a data type concerns no operator whose table rules that out', () => {
    const steps = `1. Set ${option('scale')} to the result of [=casting=] ${option('scale')} to |input|'s dataType.\n1. Return |input|.`;
    expect(readSteps(steps, CAST.replace('0, 255', '0, 254')).spec.findings).toMatchObject([
      { rule: 'wrong-cast', ops: [] },
    ]);
  });

  test('that rounds in another way is no fault, and runs as written', () => {
    const read = readSteps(SIZED, CAST.replace(/Round .*/, 'Set |v| to floor(|v|).'));
    expect([read.findings, read.fold('scale=2.9, type=uint8')]).toEqual([[], 'float32[2]']);
  });

  test('to a data type of unknown format stops only the calls that depend on its result', () => {
    const withFloat8 = (steps) => readText(proseDocument(steps).replace('"uint8" }', '"uint8", "float8e4m3" }'));
    const sized = withFloat8(SIZED);
    expect([sized.fold('type=float8e4m3'), sized.fold('type=int32')]).toEqual(['unread', 'float32[1]']);
    const idle = withFloat8(`${CASTS}1. Set ${option('scale')} to |n|.\n1. Return |input|.`);
    const rules = checkSpecification(idle.spec).findings.map(({ rule }) => rule);
    expect([idle.fold('type=float8e4m3'), rules.filter((rule) => /fault|un(read|decided)/.test(rule))]).toEqual([
      'float32[2,3,4]',
      [],
    ]);
  });
});

test('an operator passes although it casts an option to a data type of unknown format', () => {
  const turns = '|options|.{{SpinOptions/turns}}';
  const spin = method(
    'spin',
    `1. Set ${turns} to the result of [=casting=] ${turns} to |input|'s dataType.\n1. Return |input|.`,
  );
  const { spec } = readText(proseDocument(undefined, spin).replace('"uint8" }', '"uint8", "float8e4m3" }'));
  expect(checkSpecification(spec, { ops: ['spin'] }).operators).toMatchObject([{ verdict: 'passed' }]);
});
