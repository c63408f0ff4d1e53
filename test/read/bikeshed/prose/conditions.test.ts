import { expect, test } from 'vitest';
import { option, readSteps, THROW } from '../../../support/prose.js';

const [AXIS, SIZES, EXTRA, SIDE, CUT] = ['axis', 'sizes', 'extra', 'side', 'cut'].map(option);
const RANK = "|input|'s [=MLOperand/rank=]";
const SHAPE = "|input|'s [=MLOperand/shape=]";
const TYPE = "|input|'s [=MLOperand/dataType=]";
const TABLE = '(according to [this table](#limits-fold))';

const same = (conditions, holds, fails) => conditions.map((condition) => [condition, holds, fails]);

// Each row: a condition, arguments for which it holds, and the nearest for which it doesn't.
test.each([
  ...same(
    [
      `${AXIS} is greater than or equal to ${RANK}`,
      `${AXIS} is greater or equal to ${RANK}`,
      `${AXIS} is equal to or greater than ${RANK}`,
      `${AXIS} is not less than ${RANK}`,
      `${AXIS} isn’t smaller than the rank of |input|`,
      `${AXIS} is no less than the [=MLOperand/rank=] of |input|`,
      `${AXIS} is at least the number of dimensions of |input|`,
      `${AXIS} ≥ ${SHAPE}'s [=list/size=]`,
      `${AXIS} &gt;= the length of ${SHAPE}`,
      `${AXIS} exceeds ${RANK} minus 1`,
      `${AXIS} is 3 or greater`,
      `${AXIS} is 3 or more`,
      `${RANK} is less than or equal to ${AXIS}`,
      `${RANK} is at most ${AXIS}`,
      `${RANK} does not exceed ${AXIS}`,
      `${AXIS} is not in [=the range=] 0 to ${RANK}, exclusive`,
      `${AXIS} is not within [=the inclusive range|the range=] from 0 to 2, inclusive`,
      `${AXIS} is not in [=the exclusive range=] 0 to 3`,
      `${AXIS} is not in the range [0, ${RANK})`,
      `${AXIS} is not in the range [0, ${RANK} - 1]`,
      `${AXIS} is outside the range 0 to 3 (exclusive)`,
      `${AXIS} is not between 0 and 2, inclusive`,
      `${AXIS} is not 0, 1, or 2`,
      `${AXIS} is neither 1 nor 2`,
      `${AXIS} is none of 0, 1 and 2`,
      `${AXIS} is less than 0 or greater than 2`,
      `${AXIS} is greater than 2 and less than 9`,
      `${SHAPE}[${AXIS}] does not [=list/exist=]`,
      `${AXIS} is not a valid index of ${SHAPE}`,
      `${AXIS} is odd`,
      `${AXIS} modulo 2 is not zero`,
      `${AXIS} % 2 ≠ 0`,
      `${AXIS} is not evenly divisible by 2`,
      `${AXIS} is not a multiple of 2`,
      `2 is not exactly divisible into ${AXIS}`,
      `2 does not evenly divide ${AXIS}`,
      `the remainder of ${AXIS} divided by 2 is not 0`,
      `${AXIS} / 2 is not an integer`,
      `${AXIS} differs from 2`,
      `${AXIS} does not equal 2`,
      `${AXIS} does not match 2`,
      `${AXIS} is not the same as 2`,
      `${AXIS} and ${RANK} are equal`,
      `${AXIS} and 2 are not the same`,
      `${AXIS} and 2 differ`,
      `it is not the case that ${AXIS} is 2`,
      `|options|["{{FoldOptions/axis}}"] is 3`,
      `|options|'s {{FoldOptions/axis}} is 3`,
    ],
    'axis=3',
    'axis=2',
  ),
  ...same(
    [
      `any [=list/item=] in ${SIZES} is 0`,
      `any element of ${SIZES} equals zero`,
      `any of ${SIZES}'s [=list/items=] are less than 1`,
      `any of the values in ${SIZES} is not positive`,
      `at least one item of ${SIZES} is 0`,
      `one or more items of ${SIZES} are 0`,
      `an item of ${SIZES} is 0`,
      `not all items in ${SIZES} are greater than 0`,
      `${SIZES}'s items are not all positive`,
      `${SIZES}'s items are not in [=the range=] 1 to 9, exclusive`,
      `${SIZES} [=list/contains=] 0`,
      `${SIZES} contains a zero`,
      `${SIZES}'s values contain 0's`,
      `${SIZES} contains an item that is not a [=valid dimension=]`,
      `${SIZES} contains a value less than 1`,
      `0 is in ${SIZES}`,
      `the product of the items of ${SIZES} is 0`,
      `the minimum of ${SIZES} is 0`,
      `${SIZES} [=map/exists=] and any of its items is 0`,
    ],
    'sizes=[2, 0]',
    'sizes=[2, 1]',
  ),
  ...same(
    [
      `${SIZES} contains duplicate values`,
      `${SIZES} has duplicates`,
      `${SIZES} contains the same value more than once`,
      `${SIZES} contains any duplicate [=list/items=]`,
      `${SIZES}'s items are not unique`,
      `all of ${SIZES}'s items are 2`,
      `no item of ${SIZES} is 1`,
      `${SIZES} is [=list/equal=] to « 2, 2 »`,
    ],
    'sizes=[2, 2]',
    'sizes=[2, 1]',
  ),
  ...same(
    [
      `${SIZES} [=list/is empty=]`,
      `${SIZES} [=list/size=] is 0`,
      `${SIZES} is an empty [=/list=]`,
      `${SIZES} does not have exactly 1 item`,
      `${SIZES} has fewer than 1 items`,
    ],
    'sizes=[]',
    'sizes=[1]',
  ),
  ...same(
    [
      `${SIZES} does not [=map/exist=]`,
      `${SIZES} is not given`,
      `${SIZES} was not provided`,
      `${SIZES} is missing`,
      '|options| does not [=map/contain=] {{FoldOptions/sizes}}',
    ],
    '',
    'sizes=[1]',
  ),
  ...same(
    [
      `${TYPE} is not one of its [=/allowed data types=] ${TABLE}`,
      `${TYPE}'s is not one of the allowed data types`,
      `the data type of |input| is not among |input|'s [=/allowed data types=], as listed in [the table](#limits-fold)`,
      `${TYPE} is not an [=/allowed data type=]`,
      `${TYPE} is not {{MLOperandDataType/"float32"}} or {{MLOperandDataType/"int32"}}`,
      `${TYPE} is not one of « "float32", "int32" »`,
      `« "float32", "int32" » does not [=list/contain=] ${TYPE}`,
      `|input|.{{MLOperand/[[descriptor]]}}.{{MLOperandDescriptor/dataType}} is "{{MLOperandDataType/uint8}}"`,
    ],
    'uint8[2]',
    'int32[2]',
  ),
  ...same(
    [
      `${EXTRA}'s dataType is not one of its allowed data types`,
      `the dataType of any of |input| or ${EXTRA} is not one of its allowed data types ${TABLE}`,
      `|input| and ${EXTRA} have different data types`,
      `|input| and ${EXTRA} do not have the same [=MLOperand/dataType=]`,
      `${EXTRA} does not have the same dataType as |input|`,
      `the dataTypes of |input| and ${EXTRA} are not equal`,
    ],
    'extra=int32[2]',
    'extra=float32[2]',
  ),
  ...same(
    [
      `${RANK} is not its [=/allowed rank=]`,
      '|input| is a scalar',
      '|input| has rank 0',
      '|input| is not 1-D',
      '|input| is not a 1-D tensor',
      `${RANK} is 0`,
    ],
    'float32[]',
    'float32[1]',
  ),
  ...same(
    [
      `${SHAPE} is not [=unidirectionally broadcastable=] to ${SIZES}`,
      `[=unidirectionally broadcasting=] ${SHAPE} and ${SIZES} returns failure`,
      `the result of [=bidirectionally broadcasting=] ${SHAPE} and ${SIZES} is failure`,
      `${SHAPE} and ${SIZES} are not [=bidirectionally broadcastable=]`,
      `[=blockwise broadcasting=] ${SHAPE} and ${SIZES} returns false`,
      `${SIZES}'s items are not equal to the corresponding items of ${SHAPE}`,
    ],
    'sizes=[2, 3, 5]',
    'sizes=[2, 3, 4]',
  ),
  ...same([`${option('flag')} is true`, `${option('flag')} is not false`], 'flag=true', ''),
  [`the rank of any of |input| and ${EXTRA} (if it [=map/exists=]) is not its allowed rank`, 'extra=float32[1,1]', ''],
  [`${option('type')} is not output tensor's [=/allowed data types=] ${TABLE}`, 'type=int32', ''],
  [`${SHAPE}[0] is greater than ${option('type')}'s maximum value`, 'int32[256], type=uint8', 'int32[255], type=uint8'],
  [`the rank of any of |input| and ${EXTRA}, if present, is 2`, 'extra=float32[1,1]', ''],
  [`${SIDE} is one of "right", "middle"`, 'side="middle"', ''],
  [`${CUT} is a [=sequence=]<{{unsigned long}}>`, 'cut=[1]', 'cut=1'],
  [`${CUT} is an {{unsigned long}}`, 'cut=1', 'cut=[1]'],
  [`${AXIS} and ${RANK} are not both equal to 3`, 'axis=2', 'axis=3'],
  [`either ${AXIS} or ${RANK} is less than 2`, 'axis=1', 'axis=2'],
  [`neither ${AXIS} nor ${RANK} is 1`, 'axis=2', 'axis=1'],
  [`neither ${AXIS} is 1 and ${RANK} is 3, nor ${AXIS} is 2 and ${RANK} is 1`, 'axis=2', 'axis=1'],
  [`${AXIS} is 1, or ${AXIS} is 2 and ${RANK} is 0`, 'axis=1', 'axis=2'],
  [`${AXIS} is 1 or ${AXIS} is 2, and ${RANK} is 1`, 'float32[1], axis=1', 'axis=1'],
  [`${AXIS} is 5, ${RANK} is 1, or ${SIDE} is "right"`, 'float32[1]', ''],
  [`${SIZES} [=map/exists=], and its size is not 2 or any of its items is 0`, 'sizes=[1, 0]', ''],
  [`${SIZES} [=map/exists=] and its size is not 2, or ${AXIS} is 1`, 'axis=1', ''],
])('If %s', (condition, holds, fails) => {
  const { fold, findings } = readSteps(`1. If ${condition}, then ${THROW}.\n1. Return |input|.`);
  expect(findings).toEqual([]);
  expect([fold(holds), fold(fails)]).toEqual(['rejected', expect.stringMatching(/\]$/)]);
});

test.each([
  `1. If ${AXIS} is 1 then ${THROW}.`,
  `1. if ${AXIS} is 1, throw a TypeError`,
  `1. If ${AXIS} is 1, then [=exception/throw=] a "{{DataError}}" {{DOMException}} and abort these steps.`,
  `1. If ${AXIS} is 1, a {{TypeError}} is thrown.`,
  `1. When ${AXIS} is 1, [=exception/throw=] a new {{TypeError}} exception.`,
  `1. If ${AXIS} is 1:\n    1. ${THROW}.`,
  `1. If ${AXIS} is 1, then run these steps:\n    1. ${THROW}.`,
  `1. [=exception/Throw=] a {{TypeError}} if ${AXIS} is 1.`,
  `1. Throw a {{TypeError}} unless ${AXIS} is 0.`,
  `1. Unless ${AXIS} is 0, ${THROW}.`,
  `1. If ${AXIS} is 0, then do nothing; otherwise ${THROW}.`,
  `1. If ${AXIS} is 0, then do nothing. Otherwise, ${THROW}.`,
  `1. If ${AXIS} is 2, then do nothing.\n1. Else if ${AXIS} is 1, ${THROW}.`,
  `1. If ${AXIS} is 2, then ${THROW}.\n    1. Otherwise, if ${AXIS} is 1, ${THROW}.`,
  `1. If any of the following is true, then ${THROW}:\n    * ${AXIS} is 7.\n    * ${AXIS} is 1.`,
  `1. If all of the following are true, then ${THROW}:\n    * ${AXIS} is less than 7; and\n    * ${AXIS} is 1.`,
  `1. If ${AXIS}\n    is 1, then\n    ${THROW}.`,
])('%s', (step) => {
  const { fold, findings } = readSteps(`${step}\n1. Return |input|.`);
  expect([findings, fold('axis=1'), fold()]).toEqual([[], 'rejected', 'float32[2,3,4]']);
});

test.each([
  [`1. If ${SIZES} exists:\n    1. If its size is 1, ${THROW}.`, "options.sizes's size is 1"],
  [
    `1. Set ${SIZES} to the result of [=unidirectionally broadcasting=] ${SIZES} and « 3 ». If that returns failure, ${THROW}.`,
    'unidirectionally broadcasting options.sizes and « 3 » returns failure',
  ],
  [
    `1. Let |s| be the result of [=bidirectionally broadcasting=] ${SIZES} and « 3 ». If that fails, ${THROW}.`,
    'the shapes [2] and [3] do not broadcast',
  ],
])('the reason for a rejection has no pronoun: %s', (steps, reason) => {
  expect(readSteps(`${steps}\n1. Return |input|.`).outcomeOf('fold(int32[], sizes=[2])').reason).toBe(reason);
});

test('a rejection gives the condition as its reason, and its step as the place', () => {
  const step = `1. If ${AXIS} is not less than ${RANK}, then ${THROW}.`;
  const { outcomeOf, lineOf } = readSteps(`${step}\n1. Return |input|.`);
  const { reason, span } = outcomeOf('fold(float32[1], axis=1)');
  expect([reason, lineOf(span)]).toEqual(["options.axis is not less than input's rank", step]);
});
