import { describe, expect, test } from 'vitest';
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

const SHAPE = "|input|'s [=MLOperand/shape=]";
const RETURN = '1. Return |input|.';
const allowed = (id) =>
  `1. If |input|'s dataType is not one of its allowed data types (according to [this table](#${id})), then ${THROW}.\n${RETURN}`;
const GROW = algorithm(
  'To <dfn>grow a list</dfn> given [=/list=] |list| and number |by|, run these steps:',
  '1. Return « |list|[0] + |by| ».',
);

// Each row: the steps with a slip, the same without it, the one finding, and what fold(float32[2,3,4]) then gives.
test.each([
  [
    'a name that nothing declares',
    [`1. Let |found| be ${SHAPE}.\n${output('|lost|')}`, `1. Let |found| be ${SHAPE}.\n${output('|found|')}`],
    'unknown-name fold |lost|',
    'unread',
  ],
  [
    'a name with its words in another order',
    [`1. Let |newShape| be « 7 ».\n${output('|shapeNew|')}`],
    'unknown-name fold |shapeNew|',
    'float32[7]',
  ],
  [
    'an option used as a variable, twice',
    [`1. If |axis| is 5, ${THROW}.\n${output('« |axis| + 1 »')}`, output(`« ${option('axis')} + 1 »`)],
    'unknown-name fold |axis|',
    'float32[1]',
  ],
  [
    'a name whose likely meaning does not fit',
    [`1. Let |dims| be « 7 ».\n1. If |dim| is less than 1, ${THROW}.\n${output('« |dim| + 1 »')}`],
    'unknown-name fold |dim|',
    'unread',
  ],
  ['"Set" without "Let"', [`1. Set |n| to 1.\n${output('« |n| »')}`], 'unknown-name fold |n|', 'unread'],
  [
    'an unknown name in a step that only wires the graph',
    [
      `1. Let |op| be an [=operator=] for the "fold" operation, given |gone|.\n1. Set |op|'s [=operator/input=] to |input|.\n${RETURN}`,
    ],
    'unknown-name fold |gone|',
    'float32[2,3,4]',
  ],
  [
    'an option that the dictionary lacks',
    [output(option('size')), output('« 1 »')],
    `unknown-name fold ${option('size')}`,
    'unread',
  ],
  [
    'a value that the enum lacks',
    [
      `1. If ${option('side')} is "top", ${THROW}.\n${RETURN}`,
      `1. If ${option('side')} is "right", ${THROW}.\n${RETURN}`,
    ],
    'unknown-name fold "top"',
    'unread',
  ],
  [
    'a variable that is written and never read',
    [`1. Let |s| be a clone of ${SHAPE}.\n1. Set |s|[0] to 1.\n1. Append 2 to |s|.\n${RETURN}`],
    'unused-variable fold |s|',
    'float32[2,3,4]',
  ],
  [
    'a missing builder',
    ["1. Return the result of [=creating an MLOperand=] given |input|'s descriptor."],
    "wrong-arguments fold [=creating an MLOperand=] given |input|'s descriptor",
    'float32[2,3,4]',
  ],
  [
    'an argument too many',
    [
      output(`[=growing a list=] given ${SHAPE}, 1 and 2`).replace(
        /given (.*?) and (\[=grow.*)\./,
        'given $1 and ($2).',
      ),
    ],
    `wrong-arguments fold [=growing a list=] given ${SHAPE}, 1 and 2`,
    'unread',
  ],
  [
    'swapped arguments',
    [
      `1. Let |s| be the result of [=growing a list=] given 1 and ${SHAPE}.\n${output('|s|')}`,
      `1. Let |s| be the result of [=growing a list=] given ${SHAPE} and 1.\n${output('|s|')}`,
    ],
    'wrong-arguments fold 1',
    'unread',
  ],
  ['an operand for a shape', [output('|input|'), output(SHAPE)], 'wrong-arguments fold |input|', 'float32[2,3,4]'],
  [
    'an append that names no list',
    [`1. Let |s| be « 1 ».\n1. [=list/Append=] 2.\n${output('|s|')}`],
    'wrong-arguments fold [=list/Append=] 2',
    'unread',
  ],
  [
    'the rank of a list',
    [`1. Let |s| be ${SHAPE}.\n${output("« |s|'s [=MLOperand/rank=] »")}`],
    "step-fault fold |s|'s [=MLOperand/rank=]",
    'float32[3]',
  ],
  [
    'a list appended to a list of numbers',
    [`1. Let |s| be « 1 ».\n1. Append « 2, 3 » to |s|.\n${output('|s|')}`],
    'step-fault fold Append « 2, 3 » to |s|',
    'float32[1,2,3]',
  ],
  [
    'a list compared with a number',
    [`1. If ${SHAPE} is not 2, ${THROW}.\n${RETURN}`],
    `step-fault fold ${SHAPE} is not 2`,
    'unread',
  ],
  ['arithmetic on a list', [output(`« ${SHAPE} + 1 »`)], `step-fault fold ${SHAPE}`, 'unread'],
  [
    'a method that returns failure',
    [`1. If ${option('axis')} is 0, then return failure.\n${RETURN}`],
    'step-fault fold failure',
    'rejected',
  ],
  [
    'a method that returns a descriptor',
    ["1. Return |input|'s descriptor."],
    "step-fault fold |input|'s descriptor",
    'unread',
  ],
  [
    'a test for failure of what is true or false',
    [`1. If [=blockwise broadcasting=] « 2 » and « 3 » returns failure, ${THROW}.\n${RETURN}`],
    'step-fault fold [=blockwise broadcasting=] « 2 » and « 3 » returns failure',
    'rejected',
  ],
  ['an unclosed variable', [`1. Let |s| be « 7 ».\n${output('|s]')}`], 'step-fault fold |s', 'float32[7]'],
  ['an unclosed index', [`1. Let |i| be 1.\n${output(`« ${SHAPE}[|i] »`)}`], 'step-fault fold |i', 'float32[3]'],
  [
    'a descriptor with no data type',
    [
      '1. Let |d| be a new {{MLOperandDescriptor}}.\n1. Set |d|.{{MLOperandDescriptor/shape}} to « 1 ».\n1. Return the result of [=creating an MLOperand=] given [=this=] and |d|.',
    ],
    'step-fault fold |d|',
    'unread',
  ],
  [
    '"Otherwise" without "If"',
    [`1. Do nothing.\n1. Otherwise, ${THROW}.\n${RETURN}`],
    `step-fault fold Otherwise, ${THROW}`,
    'unread',
  ],
  ['"break" outside a loop', [`1. Break.\n${RETURN}`], 'step-fault fold Break', 'unread'],
  [
    "another operator's options",
    [output('« |options|.{{SpinOptions/axis}} + 1 »')],
    'signature fold |options|.{{SpinOptions/axis}}',
    'float32[1]',
  ],
  [
    "another operator's table",
    [allowed('limits-spin'), allowed('limits-fold')],
    'signature fold [this table](#limits-spin)',
    'float32[2,3,4]',
  ],
  ['a link to no table', [allowed('limits-flod')], 'table-structure fold [this table](#limits-flod)', 'float32[2,3,4]'],
  [
    "another operator's operation",
    ['spin', 'fold'].map(
      (name) =>
        `1. Let |op| be an [=operator=] for the "${name}" operation.\n1. Set |op|'s [=operator/input=] to |input|.\n${RETURN}`,
    ),
    'signature fold "spin"',
    'float32[2,3,4]',
  ],
  [
    'a default that replaces a given value',
    [
      `1. If ${option('sizes')} [=map/exists=] and its size is not 1, ${THROW}.\n1. Otherwise, set ${option('sizes')} to « 1 ».\n${RETURN}`,
      `1. If ${option('sizes')} does not [=map/exist=], set it to « 1 ».\n1. Otherwise, set it to « 2 ».\n${RETURN}`,
    ],
    `overwritten-option fold ${option('sizes')}`,
    'float32[2,3,4]',
  ],
])('%s', (_, [wrong, right], finding, answer) => {
  const { findings, fold, spec } = readSteps(wrong, GROW);
  expect([findings, fold()]).toEqual([[finding], answer]);
  expect(spec.steps.read).toBe(spec.steps.total);
  if (right) expect(readSteps(right, GROW).findings).toEqual([]);
});

test('a misspelt name gets the nearest one, and points at its declaration', () => {
  const { spec, lineOf } = readSteps(`1. Let |outShape| be « 1 ».\n${output('|outShpae|')}`);
  const [{ message, related }] = spec.findings;
  expect(message).toContain('Did you mean |outShape|?');
  expect(lineOf(related[0].span)).toBe('1. Let |outShape| be « 1 ».');
});

test("a method that passes on a helper's failure is told so where the failure arises", () => {
  const helper = algorithm(
    'To <dfn>vet</dfn> |x|, run these steps:',
    "1. If |x|'s rank is 0, return failure.\n1. Return |x|.",
  );
  const call = '1. Let |y| be the result of [=vetting=] |input|.';
  expect(readSteps(`${call}\n1. Return |y|.`, helper).findings).toEqual(['step-fault fold failure']);
  expect(readSteps(`${call} If that fails, ${THROW}.\n1. Return |y|.`, helper).findings).toEqual([]);
});

describe('headers', () => {
  const withHeader = (name, parameters, steps = RETURN) =>
    readText(proseDocument(undefined, method(name, steps, parameters)));

  test('may rename the arguments', () => {
    const { findings, fold } = withHeader(
      'fold',
      '|x|, |o|',
      `1. Let |input| be |o|.{{FoldOptions/axis}} + 1.\n${output('« |input| »', "|x|'s dataType")}`,
    );
    expect([findings, fold('int32[5]')]).toEqual([[], 'int32[1]']);
  });

  test.each([['|options|'], ['|input|, |more|, |options|'], ['|options|, |input|']])(
    '(%s) is one finding',
    (parameters) => {
      const { findings, fold } = withHeader('fold', parameters);
      expect([findings, fold()]).toEqual([[expect.stringMatching(/^signature fold <dfn/)], 'float32[2,3,4]']);
    },
  );

  test("steps under another method's name go to the operator of their section", () => {
    const text = proseDocument(output('« 9 »')).replace('>fold(', '>spin(');
    const { findings, fold, answer } = readText(text);
    expect([findings, fold(), answer('spin(int32[1])')]).toEqual([
      [expect.stringMatching(/^signature fold <dfn/)],
      'float32[9]',
      'int32[1]',
    ]);
  });

  test('an operator with no steps is unread', () => {
    expect(readSteps(undefined).findings).toEqual([expect.stringMatching(/^unread-step fold /)]);
  });
});

describe('an unread step', () => {
  const ODD = 'Ponder the input.';

  test('stops only the calls that reach it, and is counted', () => {
    const { findings, fold, spec } = readSteps(`1. If ${option('flag')} is true, then ponder the input.\n${RETURN}`);
    expect([findings, fold('flag=true'), fold()]).toEqual([
      ['unread-step fold ponder the input'],
      'unread',
      'float32[2,3,4]',
    ]);
    expect(spec.steps).toEqual({ total: 3, read: 2, ignored: 0 });
  });

  test.each([
    `1. If ${option('flag')} is true, or the moon is full, then ${THROW}.`,
    `1. If ${option('flag')} is true, then ponder, otherwise ${THROW}.`,
    `1. If ${option('flag')} is true, then:`,
    '1. Let |n| be 1. Then ponder it.',
    '1. *Repeat twice:*\n    1. Do nothing.',
    '1. Do nothing.\n\n    Then ponder.',
    `1. If |input|.{{MLOperand/[[name]]}} exists, then ${THROW}.`,
    `1. If its size is 1, then ${THROW}.`,
  ])('is not half read: %s', (step) => {
    const { findings, fold } = readSteps(`${step}\n${RETURN}`);
    expect(findings).toEqual([expect.stringMatching(/^unread-step fold /)]);
    expect(fold('flag=true')).toBe('unread');
    if (!step.endsWith('then:')) expect(fold()).toBe('unread');
  });

  test.each([
    [`1. TODO: work out the shape.\n${output('|shape|')}`],
    [`1. Let |shape| be whatever suits.\n${output('|shape|')}`],
    [`1. Let |n| be 1.\n1. ${ODD}\n${RETURN}`],
    [`1. If the moon is full:\n    1. If its size is 0, break.\n1. Otherwise, ${THROW}.\n${RETURN}`],
    ['TODO'],
  ])('causes no other finding: %s', (steps) => {
    const { findings } = checkSpecification(readSteps(steps).spec, {});
    expect(findings.map(({ rule, ops }) => `${rule} ${ops}`)).toEqual(['unread-step fold']);
  });

  test('may be the one that fills in a descriptor for another algorithm', () => {
    const wrap = algorithm('To <dfn>wrap</dfn> |d|, run these steps:', "1. Return |d|'s shape.");
    const steps = `1. Let |d| be a new {{MLOperandDescriptor}}.\n1. ${ODD}\n${output('([=wrapping=] |d|)')}`;
    expect(readSteps(steps, wrap).findings).toEqual(['unread-step fold Ponder the input']);
  });

  test('hides no slip that is plain after it', () => {
    const { findings } = readSteps(`1. Let |shape| be « 1 ».\n1. ${ODD}\n${output('|shapes|')}`);
    expect(findings).toEqual(['unread-step fold Ponder the input', 'unknown-name fold |shapes|']);
  });

  test.each([
    ['|op| is "spin"', 'spin'],
    ['|op| is not one of "spin", "twirl"', 'fold'],
    ['|more| is given', 'fold'],
    ["|x|'s rank is 1", 'fold,spin'],
  ])('in a shared algorithm, under "If %s", concerns %s', (condition, ops) => {
    const shared = algorithm(
      'To <dfn>share</dfn> given [=string=] |op|, {{MLOperand}} |x| and an optional number |more|, run these steps:',
      `1. If ${condition}:\n    1. ${ODD}\n1. Return |x|.`,
    );
    const calling = (args) => `1. Return the result of [=sharing=] given ${args}.`;
    const { findings } = readSteps(
      calling('"fold", |input| and 1'),
      shared + method('spin', calling('"spin" and |input|')),
    );
    expect(findings).toEqual([`unread-step ${ops} Ponder the input`]);
  });
});
