import { expect, test } from 'vitest';
import { option, output, readSteps, THROW } from '../../../support/prose.js';

const [AXIS, SIZES, FLAG, SIDE, SCALE, EXTRA] = ['axis', 'sizes', 'flag', 'side', 'scale', 'extra'].map(option);

/** Before the steps, |s| is the input's shape, which is [2, 3, 4], and |k| is 1. */
function read(steps, shape = '|s|') {
  const prelude = "1. Let |s| be a clone of |input|'s shape.\n1. Let |k| be 1.\n1. Assert: |k| + |s|'s size is not 0.";
  const { spec, fold } = readSteps(`${prelude}\n${steps}\n${output(shape)}`);
  return { messages: spec.findings.map(({ message }) => message), fold };
}

const giving = (expected, ...wordings) => wordings.map((wording) => [wording, expected]);

test.each([
  ...giving(
    12,
    'the product of the items of |s| from index |k| onward',
    'the product of the items in |s| from |k| to the end',
    "the product of the items of |s| from index |k| to |s|'s size, exclusive",
    'the product of the items of |s| at indices |k| through 2',
    'the product of the items of |s| at indices in the range |k| to 3, exclusive',
    'the product of the dimensions of |input| starting at axis |k|',
    'the product of the dimensions of |input| after index 0',
    'the product of all items in |s| except the first',
    'the product of all but the first item of |s|',
    "the product of |input|'s last two dimensions",
    'the product of the last 3 - |k| items of |s|',
    'the product of the items of |s| whose index is at least |k|',
    'the product of the items of |s| at indices greater than or equal to |k|',
    'the product of the items of |s| that are greater than 2',
    'the product of |s|[|i|] for each |i| in the range |k| to 3, exclusive',
    'the product of a [=list/slice=] of |s| from |k|',
    '|s|[0] * |s|[1] * |s|[0]',
    '|s|[0]<sup>2</sup> * 3',
    '3 * |s|[0] squared',
    '3 * 2 ^ |s|[0]',
    'the square of |s|[0] multiplied by 3',
    'twice |s|[1] times 2',
    'the result of multiplying |s|[1] by (|s|[2] - 1) and adding 3',
    'the product of |s|[1] and (|s|[2] - 1) plus 3',
    '3 plus the product of |s|[1] and |s|[2] - 1',
    '|s|[0] plus |s|[2], multiplied by 2',
    '96 divided by |s|[0] * |s|[2]',
    'the result of dividing 96 by |s|[0] * |s|[2]',
    '1,012 - 1,000',
  ),
  ...giving(
    2,
    'the product of the first |k| items of |s|',
    'the product of the items of |s| before index |k| (or 1 if there are none)',
    'the product of the items of |s| up to but not including index |k|',
    'the product of the items of |s| from index 0 (inclusive) to index |k| (exclusive)',
    'the product of the items of |s| at indices 0 to |k|, exclusive, or 1 if |k| is 0',
    'the product of the first |k| items of |s|. The product of an empty list is 1',
    'the number of items in |s| that are even',
    'the index of 4 in |s|',
    'the product of the items in |s| up to |k|, exclusive',
    'the product of the prefix of |s| of length |k|',
    'the absolute value of |k| - 3',
    'abs(|k| - 3)',
    'the absolute difference between |k| and 3',
    'half of |s|[2]',
    'one more than |k|',
    '|k| or 2, whichever is greater',
    '|s|[2] clamped to the range 0 to 2, inclusive',
    'the product of |s|[0] through |s|[|k| - 1]',
    'the number of even items in |s|',
    'the last axis of |input|',
    '(|s|[0] + 3) / 2, rounded down to the nearest integer',
    '|s|[1] / 2 + |k|, rounded down',
    '|s|[1] / 2 rounded down + 1',
    'the floor of |s|[1] / 2 + 1',
    'the quotient of 5 and |s|[0], rounded toward zero',
    'the remainder when 6 is divided by |s|[2]',
    'the remainder of dividing 8 by |s|[0] * |s|[1]',
    `${SIZES}[0] if ${SIZES} exists, else 2`,
    '5, or 2 if |k| is 1',
    '5 (or 2 if |k| is 1)',
    '5 unless |k| is 1, in which case 2',
    `5 if ${SIDE} is "right", or 2 if ${SIDE} is "left"`,
  ),
  ...giving(
    3,
    'the second item of |s|',
    "|input|'s size along axis |k|",
    'the size of the |k| dimension of |input|',
    "|input|'s second-to-last dimension",
    'the size of dimension |k| of |input|',
    'the size of |input| along axis |k|',
    "|input|'s dimension at index |k|",
    'the item of |s| at index |k|',
    "|input|'s number of dimensions",
    'the smallest item of |s| that is odd',
  ),
])('%s is %d', (value, expected) => {
  const { messages, fold } = read(`1. Let |n| be ${value}.`, '« |n| »');
  expect([messages, fold()]).toEqual([[], `float32[${expected}]`]);
});

test.each([
  ...giving(
    '2,4',
    'a clone of |s| with the item at index |k| removed',
    '|s| without its second item',
    'the dimensions of |input| other than |k|',
    'the dimensions of |input| listed in « 0, 2 »',
    'the result of removing the item at |k| from |s|',
    'the items of |s| that are not equal to 3',
    'a new list containing the items of |s| whose indices are not in « |k| »',
    'a list of the dimensions of |input| at the indices in « 0, 2 »',
    'a new [=/list=] containing |d| for each |d| of |s| such that |d| is even',
    'the list of |s|[|i|] for each |i| in « 0, 2 »',
    '|s| excluding any items equal to 3',
    'the result of [=list/sorting in ascending order=] « 4, 2 »',
    '« 4, 2 » in reverse order',
    `${SIZES} [=map/with default=] « 2, 4 »`,
    `${SIZES}, or « 2, 4 » if it does not exist`,
    `${SIZES} if it exists, or « 2, 4 » if it does not`,
  ),
  ...giving(
    '2,3,4,1',
    '|s| followed by |k|',
    'a clone of |s| with |k| appended',
    'the concatenation of |s| and |k|',
    'the result of appending |k| to |s|',
    'the result of [=list/extending=] |s| with « |k| »',
    'a new list containing the items of |s| and |k|',
    "a list consisting of |input|'s dimensions, followed by 1",
    'a copy of |s| with 1 inserted at index 3',
  ),
  ...giving(
    '1,1,1',
    "a list of |input|'s rank ones",
    'a new list of size 3 filled with 1',
    'a list of 3 items, all equal to 1',
    'a list of 3 items, each set to 1',
    'a list containing 3 copies of 1',
    'a new list containing 1 repeated 3 times',
    'a list of the same size as |s|, with all items set to 1',
  ),
  ['a clone of |s| with the item at index |k| replaced by 9', '2,9,4'],
  ['|s| with its last dimension set to 9', '2,3,9'],
  ['a [=list/slice=] of |s| from 1 to 2', '3'],
  ['« 3, 1, 3, 2 » sorted in descending order', '3,3,2,1'],
  ['the range [1, 3)', '1,2'],
  ...giving(
    '1,2',
    'the indices of all items in |s| that are greater than 2',
    'the indices of the dimensions of |input| whose size is at least 3',
    'the list of all indices |i| of |s| such that |s|[|i|] is not 2',
  ),
  ['the list of integers from 1 to 3, inclusive', '1,2,3'],
])('%s is [%s]', (value, expected) => {
  const { messages, fold } = read(`1. Let |list| be ${value}.`, '|list|');
  expect([messages, fold()]).toEqual([[], `float32[${expected}]`]);
});

test.each([
  ...giving(
    '2,4',
    'Remove all [=list/items=] from |s| that are equal to 3.',
    'Remove from |s| every item that is odd.',
    'Remove all 3s from |s|.',
    'Remove |s|[|k|] from |s|.',
    'Remove the items at the indices in « |k| » from |s|.',
    'Remove dimension |k| from |s|.',
  ),
  ...giving(
    '2,3,4,1,1',
    'Append 1 to |s| two times.',
    'Append the items of « 1, 1 » to |s|.',
    'Add 1 and 1 to the end of |s|.',
    'Add 1 to |s|, then add |k| to |s|.',
    'Append 1 to |s| until its size is 5.',
    'Append 1 and then |k| to |s|.',
    'For each |i| in the range 0 to 3, exclusive, except |k|:\n    1. Append 1 + 0 * |i| to |s|.',
    'Repeat 2 times:\n    1. Append 1 to |s|.',
    "For each |d| of |input|'s shape where |d| is even, append 1 to |s|.",
  ),
  ...giving(
    '1,2,3',
    'For each index |i| of |s|, set |s|[|i|] to |i| + 1.',
    'For each |d| at index |i| of |s|, set |s|[|i|] to |d| - 1.',
    'For each |i| → |d| of |s|:\n    1. Set |s|[|i|] to |d| - 1.',
    'For each |i| from 2 down to 0, inclusive, decrement |s|[|i|].',
    'Remove the last item of |s| and insert 1 at the beginning of |s|.',
    'Replace the last item of |s| with 1. Sort |s| in ascending order.',
  ),
  ['Set each item of |s| to 1.', '1,1,1'],
  ['Set |s|[0] and |s|[1] to |s|[1] and |s|[0], respectively.', '3,2,4'],
  ['Multiply each of |s|[1] and |s|[2] by 2.', '2,6,8'],
  ['Swap the last two items of |s|.', '2,4,3'],
  ['Remove the item of |s| at index |k|.', '2,4'],
  ['Truncate |s| to its first |k| items.', '2'],
  ['Set |s| to a [=list/slice=] of |s| from 0 to 3 - 1.', '2,3'],
  ['If |k| is 0, then set |s| to « 5 »; otherwise, set it to « 6 ».', '6'],
  ['If |k| is 0, then do nothing.\n1. Otherwise (|k| is 1):\n    1. Set |s| to « 6 ».', '6'],
  ['Replace every item of |s| that is even with 1.', '1,3,1'],
  ['Insert 9 at index |k| of |s|.', '2,9,3,4'],
  ['Insert 9 into |s| after index |k|.', '2,3,9,4'],
  ['Set |s|[0] to 7 and |s|[1] to 8.', '7,8,4'],
  ['Divide |s|[1] by 2, rounding up.', '2,2,4'],
  ['Set |s|[1] to 2.5.\n1. Round |s|[1] down to the nearest integer.', '2,2,4'],
  ['Let |a|, |b| and |c| be the items of |s|.\n1. Set |s| to « |c|, |b|, |a| ».', '4,3,2'],
  ['Set |s| to the reverse of it.', '4,3,2'],
  [`Set ${SIZES} to « 5 » if it does not exist.\n1. Set |s| to ${SIZES}.`, '5'],
  ['Set |s|[0] to 7 if |k| is 0; otherwise set |s|[0] to 8.', '8,3,4'],
  [`Set |s|[0] to 7, and ${THROW} if |k| is 0.`, '7,3,4'],
  [`Set |s|[0] to 7; ${THROW} if |k| is 0.\n1. Otherwise, set |s|[1] to 8.`, '7,8,4'],
  [`Append 7 to |s|, and if |k| is 0, then ${THROW}.`, '2,3,4,7'],
  [`Check that |k| is 1; otherwise ${THROW}.`, '2,3,4'],
  ['[=set/Append=] 3 to |s|.\n1. [=set/Append=] 5 to |s|.', '2,3,4,5'],
  ['Let |t| be a new [=ordered set=].\n1. Add 3 to |t|.\n1. Extend |t| with |s|.\n1. Set |s| to |t|.', '3,2,4'],
  ['Let |d| be a new {{MLOperandDescriptor}} with dataType "int32" and shape « 6 ».\n1. Set |s| to |d|\'s shape.', '6'],
])('%s gives [%s]', (steps, expected) => {
  const { messages, fold } = read(`1. ${steps}`);
  expect([messages, fold()]).toEqual([[], `float32[${expected}]`]);
});

const telling = (holds, fails, ...conditions) => conditions.map((condition) => [condition, holds, fails]);

test.each([
  ...telling(
    'axis=3',
    'axis=2',
    `${AXIS} is out of range for |s|`,
    `${AXIS} is out of bounds for |input|`,
    `${AXIS} is not both at least 0 and less than |input|'s rank`,
    `${AXIS} is negative or greater than 2`,
    `${AXIS} is neither even nor zero`,
    `${AXIS} is not a positive even integer`,
    `${AXIS} does not lie in the range 0 to 3, exclusive`,
    `not 0 ≤ ${AXIS} < 3`,
    `dividing ${AXIS} by 2 leaves a remainder`,
    `${AXIS} cannot be evenly divided by 2`,
    `${AXIS} and 2 differ and neither is 1`,
    `2 is not a [=valid dimension=] or 3 - ${AXIS} is not one`,
    `|s|[0] is not equal to both 2 and ${AXIS}`,
  ),
  ...telling(
    'sizes=[2, 0]',
    'sizes=[2, 1]',
    `there is an item in ${SIZES} that is 0`,
    `there exists an |x| in ${SIZES} such that |x| is less than |k|`,
    `any |x| of ${SIZES} is 0`,
    `|s|[|x|] is 2 for some |x| in ${SIZES}`,
    `, for any index |i| in the range 0 to 2, exclusive, ${SIZES}[|i|] is 0`,
    `${SIZES} does not contain only valid dimensions`,
    `${SIZES} contains zeros`,
    `${SIZES} contains any non-positive values`,
    `${SIZES} contains duplicates or an item that is less than 1`,
    `${SIZES} has more than one item that is even`,
    `the items of ${SIZES} do not sum to 3`,
    `the items of ${SIZES} are not equal to « 2, 1 »`,
    `the last item of ${SIZES} is 0`,
    `${SIZES} is not a permutation of « 1, 2 »`,
    `${SIZES} is not a permutation of the range 1 to 2, inclusive`,
    `the items of ${SIZES} are not distinct, or any of them is 0`,
  ),
  ...telling(
    'sizes=[2, 2]',
    'sizes=[1, 2]',
    `any two items of ${SIZES} are equal`,
    `${SIZES} exists and any of its items are the same`,
    `any item appears in ${SIZES} more than once`,
    `there are duplicate values in ${SIZES}`,
    `the items of ${SIZES} are all equal`,
    `${SIZES} is not in strictly increasing order`,
  ),
  ...telling(
    'extra=float32[2,3]',
    'extra=float32[2,3,4]',
    `the rank of ${EXTRA} differs from that of |input|`,
    `|input| and ${EXTRA} differ in rank`,
    `${EXTRA}'s rank is different from |input|'s`,
    `${EXTRA}'s rank is not 3 and neither of them is 1`,
    `${EXTRA} has a different shape than |input|`,
    `${EXTRA} does not have the same dataType and shape as |input|`,
    `${EXTRA} has fewer dimensions than |input|`,
    `${EXTRA} has a rank less than 3`,
    `|input| and ${EXTRA} do not have the same last dimension`,
    `the last dimensions of |input| and ${EXTRA} differ`,
    `${EXTRA}'s shape is shorter than |s|`,
    `${EXTRA} is not three-dimensional`,
    `${EXTRA} is not at least 3-D`,
    `${EXTRA} is not of rank 3`,
    `the last two dimensions of ${EXTRA} are not equal to the last two dimensions of |input|`,
  ),
  ...telling('int32[2]', 'float32[2]', "|input|'s dataType is not a floating point type"),
  ...telling('uint8[2]', 'int32[2]', "|input|'s dataType is not a signed integer type"),
  ...telling('scale=-2', 'scale=2', `${SCALE} is not an {{unsigned long}}`, `${SCALE} is NaN or negative`),
  ...telling('scale=2', 'scale=1', `${SCALE} is finite and greater than 1`),
  ...telling('flag=true', '', FLAG, `${FLAG} is set`, `|k| is 1 and ${FLAG}`),
  ...telling(
    'sizes=[1]',
    'sizes=[1], extra=float32[1]',
    `exactly one of ${SIZES} and ${EXTRA} exists`,
    `${SIZES} exists but ${EXTRA} does not`,
  ),
  ...telling('side="left"', 'side="right"', `${SIDE} is not "right" and not "middle"`),
  ...telling('sizes=[5]', 'sizes=[4]', `${SIZES} cannot be [=unidirectionally broadcast=] to |s|`),
  ...telling('', 'sizes=[1]', `${SIZES} is null`),
  ...telling('sizes=[5]', 'sizes=[4]', `|s| is not [=unidirectionally broadcastable=] from ${SIZES}`),
  ...telling('sizes=[1]', 'sizes=[1, 1, 1]', `the size of |s| or ${SIZES} is not 3`),
])('If %s', (condition, holds, fails) => {
  const { messages, fold } = read(`1. If ${condition}, then ${THROW}.`);
  expect([messages, fold(holds), fold(fails)]).toEqual([[], 'rejected', expect.stringMatching(/\]$/)]);
});

test.each([
  "a new list containing the items of |input|'s shape",
  'the list of the dimensions of |input|',
  "a new list with the same items as |input|'s shape",
])('%s is a copy', (value) => {
  const { messages, fold } = read(`1. Let |list| be ${value}.\n1. Append 1 to |list|.`, '|list|');
  expect([messages, fold()]).toEqual([[], 'float32[2,3,4,1]']);
});

test('a loop over named operands skips an absent one, and holds each against its own row', () => {
  const { messages, fold } = read(`1. For each |operand| of « ${EXTRA}, |input| »:
    1. If |operand| does not exist, then continue.
    1. If |operand|'s rank is not one of its allowed ranks, then ${THROW}.`);
  const answers = ['', 'extra=float32[1]', 'extra=float32[1,1]', 'float32[1,1,1,1]'].map(fold);
  expect([messages, ...answers]).toEqual([[], 'float32[2,3,4]', 'float32[2,3,4]', 'rejected', 'rejected']);
});
