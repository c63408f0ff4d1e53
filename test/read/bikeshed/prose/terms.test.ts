import { describe, expect, test } from 'vitest';
import { textOf } from '../../../../src/base/source.js';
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

const RETURN = '1. Return |input|.';
const paragraph = (sentence) => `\n<p>\n${sentence}\n</p>\n`;
const rules = ({ findings }) => findings.map((finding) => finding.split(' ').slice(0, 2).join(' '));
const verdicts = ({ spec }) => checkSpecification(spec).operators.map(({ verdict }) => verdict);

describe("a tensor's property", () => {
  const rank = (words) =>
    readSteps(
      output("« |input|'s [=MLOperand/rank=] »"),
      paragraph(words.replace('rank', '<dfn for=MLOperand>rank</dfn>')),
    );

  test.each([
    ["An {{MLOperand}}'s rank is the size of its shape.", 'float32[3]'],
    ["An {{MLOperand}}'s rank is the number of its dimensions plus 1.", 'float32[4]'],
    ["The rank of an {{MLOperand}} |x| is |x|'s shape[0].", 'float32[2]'],
  ])('follows “%s”', (sentence, gives) => {
    const { fold, findings } = rank(sentence);
    expect([fold(), findings]).toEqual([gives, []]);
  });

  test.each([
    "An {{MLOperand}}'s rank is how deep it is.",
    "An {{MLOperand}}'s rank is the size of its shape. Scalars count double.",
    'We say that the rank tells how deep it is.',
  ])('is unread after “%s”', (sentence) => {
    const { fold, findings } = rank(sentence);
    expect([fold(), findings]).toEqual(['unread', ['unread-step fold <dfn for=MLOperand>rank</dfn>']]);
  });

  test('of the wrong type is one fault, at the definition', () => {
    const { fold, findings } = rank("An {{MLOperand}}'s rank is its shape.");
    expect([fold(), findings]).toEqual(['float32[3]', ['step-fault fold its shape']]);
  });

  test("is not another interface's", () => {
    const other = paragraph("A {{Card}}'s <dfn for=Card>rank</dfn> is 7.");
    expect(readSteps(output("« |input|'s rank »"), other).fold()).toBe('float32[3]');
  });

  test.each([
    ['*', 'float32[24]'],
    ['+', 'float32[10]'],
  ])('may have steps, with %s', (sign, gives) => {
    const count = algorithm(
      'The <dfn for=MLOperand>element count</dfn> of an {{MLOperand}} |x| is the value returned by these steps:',
      `1. Let |n| be 1.\n1. For each |size| of |x|'s shape, set |n| to |n| ${sign} |size|.\n1. Return |n|.`,
    );
    expect(readSteps(output("« |input|'s element count »"), count).fold()).toBe(gives);
  });
});

test.each([
  ['is', 'rejected'],
  ['is at most', 'float32[2,3]'],
])('lists are equal as defined, where one size %s the other', (comparison, gives) => {
  const equal = paragraph(
    `A list |a| is <dfn for=list>equal</dfn> to a list |b| if |a|'s size ${comparison} |b|'s size and each item in |a| is the item at the same index in |b|.`,
  );
  const { fold } = readSteps(`1. If |input|'s shape is not equal to « 2, 3, 4 », then ${THROW}.\n${RETURN}`, equal);
  expect([fold('float32[2,3]'), fold(), fold('float32[2,3,5]')]).toEqual([gives, 'float32[2,3,4]', 'rejected']);
});

test('a state of an operand is a condition, and its other link text denies it', () => {
  const flat = paragraph('An {{MLOperand}} <dfn lt="is flat|is not flat">is flat</dfn> if its rank is 1.');
  const { fold } = readSteps(`1. If |input| [=is not flat=], then ${THROW}.\n${RETURN}`, flat);
  expect([fold('float32[2]'), fold()]).toEqual(['float32[2]', 'rejected']);
});

describe('the tests of a builder', () => {
  const slots = `<dl dfn-for=MLGraphBuilder>\n: <dfn>\\[[done]]</dfn> of type {{boolean}}\n</dl>\n`;
  const closed = paragraph(
    'A {{Device}} <dfn lt="is closed|is not closed">is closed</dfn> if its {{Device/[[closing]]}} {{Promise}} is settled.',
  );
  const canBuild = (condition) =>
    readSteps(
      `1. If [=this=] [=can not build=], then ${THROW}.\n${RETURN}`,
      slots +
        closed +
        paragraph(`An {{MLGraphBuilder}} <dfn lt="can build|can not build">can build</dfn> if ${condition}.`)
          .replace('DONE', 'its {{MLGraphBuilder/[[done]]}}')
          .replace('DEVICE', 'its {{MLGraphBuilder/[[device]]}}'),
    );
  const validates = (result) =>
    readSteps(
      `1. If [=validating operand=] with [=this=] and |input| returns false, then ${THROW}.\n${RETURN}`,
      paragraph(
        `To <dfn>validate operand</dfn> given {{MLGraphBuilder}} |b| and {{MLOperand}} |x|, return ${result}.`,
      ).replace('OWNER', '|x|.{{MLOperand/[[builder]]}}'),
    );

  test.each([
    ['DONE is false and DEVICE [=is not closed=]', []],
    ['DEVICE [=is not closed=] and DONE is not true', []],
    ['DONE is true and DEVICE [=is not closed=]', ['wrong-guard fold']],
    ['DONE is false and DEVICE [=is closed=]', ['wrong-guard fold']],
    ['DONE is false or DEVICE [=is not closed=]', ['wrong-guard fold']],
    ['it feels like it', ['unread-step fold']],
  ])('a builder can build if %s', (condition, expected) => {
    const read = canBuild(condition);
    expect([rules(read), read.fold()]).toEqual([expected, 'float32[2,3,4]']);
  });

  test.each([
    ['true if OWNER is |b|, and false otherwise', []],
    ['false if |b| is not equal to OWNER, and true otherwise', []],
    ['true if OWNER is not |b|, and false otherwise', ['wrong-guard fold']],
    ['true if OWNER is |x|, and false otherwise', ['wrong-guard fold']],
    ['true if OWNER is |b|, and true otherwise', ['wrong-guard fold']],
    ['true', ['wrong-guard fold']],
    ['true if OWNER is it, and false otherwise', ['unread-step fold']],
    ['true if |x| is an {{MLOperand}} of rank 2, and false otherwise', ['unread-step fold']],
  ])('validating an operand returns %s', (result, expected) => {
    expect(rules(validates(result))).toEqual(expected);
  });

  test.each([
    ['is', []],
    ['is not', ['wrong-guard fold']],
  ])('"it" in their steps is the latest result, not the first argument: it %s the builder', (verb, expected) => {
    const validate = algorithm(
      'To <dfn>validate operand</dfn> given {{MLGraphBuilder}} |b| and {{MLOperand}} |x|, run these steps:',
      `1. Let |owner| be |x|.{{MLOperand/[[builder]]}}.\n1. If it ${verb} |b|, return true.\n1. Return false.`,
    );
    const steps = `1. If [=validating operand=] with [=this=] and |input| returns false, then ${THROW}.\n${RETURN}`;
    expect(rules(readSteps(steps, validate))).toEqual(expected);
  });
});

describe('a valid dimension', () => {
  const defined = (words, more = '') =>
    readSteps(
      `1. If |input|'s shape[0] - 1 is not a [=valid dimension=], then ${THROW}.\n${RETURN}`,
      paragraph(`A <dfn>valid dimension</dfn> is ${words}.`) + more,
    );

  test.each([
    ['a positive integer in the range of {{long}}', 1, 2 ** 31 - 1],
    ['a non-negative integer', 0, 2 ** 32 - 1],
    ['an integer in [=the range=] 2 to 100, exclusive', 2, 99],
    ['an integer between 0 and 9, inclusive. Implementations may allow fewer', 0, 9],
  ])('that is %s sets the limits', (words, minDimension, maxDimension) => {
    const { spec, findings } = defined(words);
    expect([spec.limits, findings]).toMatchObject([{ minDimension, maxDimension }, []]);
  });

  test('of 0 is taken by calls, by steps and by proofs', () => {
    const { answer, fold, spec } = defined('a non-negative integer');
    expect([answer('spin(float32[0])'), fold('float32[1]')]).toEqual(['float32[0]', 'float32[1]']);
    const divides = readSteps(
      `1. If |input|'s rank is 0, then ${THROW}.\n1. If 6 % |input|'s shape[0] is 1, then ${THROW}.\n${RETURN}`,
      paragraph('A <dfn>valid dimension</dfn> is a non-negative integer.'),
    );
    const faults = checkSpecification(divides.spec).findings.filter(({ rule }) => rule === 'step-fault');
    expect([spec.limits.minDimension, faults.map(({ message }) => message)]).toEqual([
      0,
      [expect.stringContaining('division by zero')],
    ]);
  });

  test('limits the elements where a step holds their count to it', () => {
    const check = algorithm(
      'To <dfn>weigh</dfn> |d|, run these steps:',
      "1. If |d|'s element count is not a [=valid dimension=], return false.",
    );
    const { answer } = defined('a positive integer less than 10', check);
    expect([answer('spin(float32[3,3])'), answer('spin(float32[3,4])')]).toEqual(['float32[3,3]', 'rejected']);
  });

  test.each(['an even integer', 'a positive integer. It must be even', 'a positive integer, or zero', 'what fits'])(
    'that is %s leaves no operator passed',
    (words) => {
      expect(rules(defined(words))).toEqual(['unread-step fold,spin']);
    },
  );

  test('that may be a name concerns only the steps that read a dimension', () => {
    const read = defined('a positive integer, or a string');
    expect([read.findings, read.fold(), verdicts(read)[1]]).toEqual([
      ['named-dimension fold a string'],
      'float32[2,3,4]',
      'passed',
    ]);
  });

  test("may be a name by the WebIDL's type of a shape", () => {
    const withShape = (type) =>
      readText(
        proseDocument(output("« |input|'s shape[0] »")).replace(
          'dataType; };',
          `dataType; readonly attribute FrozenArray<Size> shape; }; typedef ${type} Size;`,
        ),
      );
    expect([rules(withShape('(unsigned long or DOMString)')), rules(withShape('unsigned long'))]).toEqual([
      ['named-dimension fold'],
      [],
    ]);
  });
});

test.each([
  "|input|'s rank is too large to be supported by the implementation",
  "|input|'s [=weight=] is not supported by the implementation",
  "any item of |input|'s shape exceeds an [=implementation-defined=] limit",
  "|input|'s rank is greater than the maximum rank supported by the implementation",
  "the implementation does not support |input|'s data type",
])('a limit of the implementation has no bearing: %s', (condition) => {
  const weight = algorithm('The <dfn>weight</dfn> of |x| is the value returned by these steps:', '1. Weigh |x|.');
  const read = readSteps(
    undefined,
    weight + method('fold', RETURN) + method('spin', `1. If ${condition}, then ${THROW}.\n${RETURN}`),
  );
  expect([read.findings, verdicts(read)[1]]).toEqual([[], 'passed']);
});

describe('a value that cannot be read', () => {
  const VAGUE = '1. Let |n| be whatever suits.\n';
  const FLAG = `${option('flag')} is true`;
  const helper = algorithm(
    'To <dfn>guess</dfn> |x|, run these steps:',
    '1. If |x| is true, return whatever suits.\n1. Return 5.',
  );
  const WHOLE = 'float32[2,3,4]';

  test.each([
    ['is never used', `${VAGUE}1. Set ${option('scale')} to |n| + 1.\n${RETURN}`, WHOLE, WHOLE],
    ['is tested in some calls', `${VAGUE}1. If ${FLAG} and |n| is 1, then ${THROW}.\n${RETURN}`, WHOLE, 'unread'],
    [
      'is replaced in some calls',
      `${VAGUE}1. Unless ${FLAG}, set |n| to 5.\n${output('« |n| »')}`,
      'float32[5]',
      'unread',
    ],
    [
      'is passed on',
      `${VAGUE}1. Let |s| be « 5 ».\n1. If ${FLAG}, set |s|[0] to |n|.\n${output('|s|')}`,
      'float32[5]',
      'unread',
    ],
    [
      'is an index',
      `${VAGUE}1. Let |s| be « 5 ».\n1. If ${FLAG}, set |s|[|n|] to 1.\n${output('|s|')}`,
      'float32[5]',
      'unread',
    ],
    [
      'is an option',
      `1. If ${FLAG}, set ${option('axis')} to whatever suits.\n${output(`« ${option('axis')} + 5 »`)}`,
      'float32[5]',
      'unread',
    ],
    [
      'is returned and not used',
      `1. Let |n| be the result of [=guessing=] ${option('flag')}.\n1. Set ${option('axis')} to |n|.\n${RETURN}`,
      WHOLE,
      WHOLE,
    ],
    [
      'is returned and used',
      `1. Let |n| be the result of [=guessing=] ${option('flag')}.\n${output('« |n| »')}`,
      'float32[5]',
      'unread',
    ],
    ['may hide a rejection', `1. Let |n| be whatever suits, throwing if none does.\n${RETURN}`, 'unread', 'unread'],
  ])('and %s', (_, steps, without, withFlag) => {
    const read = readSteps(steps, helper);
    expect([read.fold(), read.fold('flag=true'), rules(read)]).toEqual([without, withFlag, ['unread-step fold']]);
  });

  test.each([
    [RETURN, []],
    [`1. If ${option('scale')} is greater than 9, then ${THROW}.\n${RETURN}`, ["undecided sqrt(|input|'s rank)"]],
  ])('may be a root, which matters only where a call depends on it', (rest, expected) => {
    const spin = method(
      'spin',
      `1. Set ${option('scale')} to sqrt(|input|'s rank).\n${rest}`.replaceAll(
        'FoldOptions/scale',
        'SpinOptions/turns',
      ),
    );
    const { findings } = checkSpecification(readSteps(RETURN, spin).spec, { ops: ['spin'] });
    expect(findings.map(({ rule, span }) => `${rule} ${textOf(span)}`)).toEqual(expected);
  });

  test('hides no fault behind it', () => {
    const { findings } = checkSpecification(readSteps(`${VAGUE}${output("« |input|'s shape[1] »")}`).spec);
    expect(findings.map(({ rule }) => rule)).toContain('step-fault');
  });
});
