import { describe, expect, test } from 'vitest';
import { walk } from '../../../src/model/steps.js';
import { checkSpecification } from '../../support/check.js';
import { algorithm, method, option, output, proseDocument, readSteps, readText, THROW } from '../../support/prose.js';

function callsRoutine({ spec }) {
  let calls = false;
  walk(spec.operators.get('fold').algorithm.body, {
    expression: ({ kind }) => {
      calls ||= kind === 'call';
    },
  });
  return calls;
}

describe('an algorithm on two shapes', () => {
  const STEPS = `1. While |p|'s size is less than |q|'s size, prepend 1 to |p|.
1. While |q|'s size is less than |p|'s size, prepend 1 to |q|.
1. For each |i| in the range 0 to |p|'s size, exclusive:
    1. If |p|[|i|] is not |q|[|i|], and |p|[|i|] is not 1, and |q|[|i|] is not 1, return failure.
    1. Set |p|[|i|] to the maximum of |p|[|i|] and |q|[|i|].
1. Return |p|.`;
  const blending = (steps, other = `${option('extra')}'s shape`, more = '') =>
    readSteps(
      `1. Let |s| be the result of [=blending=] |input|'s shape and ${other}.\n1. If |s| is failure, then ${THROW}.\n${output('|s|')}`,
      algorithm('To <dfn>blend</dfn> |p| and |q|, run these steps. |p| and |q| are lists of integers.', steps) + more,
    );

  test('gives way to the built-in that agrees with it, whatever its name', () => {
    const read = blending(STEPS);
    expect([callsRoutine(read), read.fold('extra=float32[5,1,1,4]'), read.fold('extra=float32[5]')]).toEqual([
      false,
      'float32[5,2,3,4]',
      'rejected',
    ]);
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
    expect([callsRoutine(read), read.fold(args)]).toEqual([true, gives]);
  });

  test('runs as written where it may meet a 0, on which the two differ', () => {
    expect(blending(STEPS, option('sizes')).fold('float32[1], sizes=[0]')).toBe('float32[1]');
    const zero = '\n<p>A <dfn>valid dimension</dfn> is a non-negative integer.</p>\n';
    expect(blending(STEPS, undefined, zero).fold('float32[1], extra=float32[0]')).toBe('float32[1]');
  });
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

  test('gives way to the built-in where they agree', () => {
    const read = readSteps(SIZED, CAST);
    expect([read.findings, callsRoutine(read), read.fold('scale=300, type=uint8')]).toEqual([
      [],
      false,
      'float32[255]',
    ]);
  });

  test.each([
    ['0, 255', '-128, 127', /uint8 gives -1, which uint8 cannot hold/],
    ['0, 255', '0, 254', /255 to uint8 gives 254, although uint8 holds/],
    ['128</sup>', '127</sup>', /to float32 gives Infinity, although float32 holds/],
  ])('is wrong with %s changed to %s, and runs as it is meant', (from, to, message) => {
    const { spec, fold } = readSteps(SIZED, CAST.replace(from, to));
    expect(spec.findings).toMatchObject([
      { rule: 'wrong-cast', ops: ['fold'], message: expect.stringMatching(message) },
    ]);
    expect(fold('scale=300, type=uint8')).toBe('float32[255]');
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
