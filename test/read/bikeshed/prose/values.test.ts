import { expect, test } from 'vitest';
import { algorithm, option, output, readSteps, THROW } from '../../../support/prose.js';

const SHAPE = "|input|'s [=MLOperand/shape=]";
const [SIZES, FLAG, SIDE] = ['sizes', 'flag', 'side'].map(option);

// The input's shape is [2, 3, 4].
test.each([
  ['1 + 2 * 3', 7],
  ['( 1 + 2 ) × 3', 9],
  ['10 - 4 - 3', 3],
  ['12 divided by 2 times 3', 18],
  ['floor( 10 * 0.7 )', 7],
  ['ceiling(7 / 2)', 4],
  ['⌈7 / 2⌉', 4],
  ['the floor of 7 / 2', 3],
  ['7 divided by 2, rounded up', 4],
  ['the result of dividing 8 by 2', 4],
  ['the result of multiplying 8 by 2', 16],
  ['the result of adding 8 and 2', 10],
  ['the result of subtracting 2 from 8', 6],
  ['max(1, min(5, 3))', 3],
  ['the greater of 2 and 5', 5],
  ['the [=MLOperand/shape=] of |input|[1]', 3],
  ['the value returned by [=casting=] 2.5 to "int32"', 2],
  [`the sum of ${SHAPE}[0] and ${SHAPE}[2]`, 6],
  [`the sum of the [=list/items=] in ${SHAPE}`, 9],
  [`the product of all values in ${SHAPE}`, 24],
  ["the product of |input|'s dimensions", 24],
  ["|input|'s [=MLOperandDescriptor/element count=]", 24],
  ['the number of elements in |input|', 24],
  [`the last item of ${SHAPE}`, 4],
  [`${SHAPE}'s first [=list/item=]`, 2],
  [`the item at index 1 of ${SHAPE}`, 3],
  [`2 if ${FLAG} is true, or 1 otherwise`, 1],
  [`2 if ${FLAG} is false, and 1 otherwise`, 2],
  [`2 if ${SIDE} is {{Side/"right"}}; otherwise 1`, 1],
  [`3 if ${SIDE} is "middle", 2 if ${SIDE} is "left", or 1 otherwise`, 2],
  [`the ${option('axis')} + 1`, 1],
  ['the result of [=casting=] 300.5 to {{MLOperandDataType/"uint8"}}', 255],
])('%s is %d', (value, expected) => {
  const { fold, findings } = readSteps(`1. Let |n| be ${value}.\n${output('« |n| »')}`);
  expect([findings, fold()]).toEqual([[], `float32[${expected}]`]);
});

test.each([
  [`a [=list/clone=] of ${SHAPE}`, '2,3,4'],
  [`the result of [=list/cloning=] ${SHAPE}`, '2,3,4'],
  ['a copy of the shape of |input|', '2,3,4'],
  ['« »', ''],
  ['a new empty [=/list=]', ''],
  ['the empty list', ''],
  ['an empty array of {{unsigned long}}', ''],
  ['the [=/list=] « 5, 6 »', '5,6'],
  ['a new [=/list=] « 5, 6 »', '5,6'],
  ['a list containing 5 and 6', '5,6'],
  ['[=the range=] 1 to 3, inclusive', '1,2,3'],
  [`the reverse of ${SHAPE}`, '4,3,2'],
  [`the first 2 items of ${SHAPE}`, '2,3'],
  [`the last two items of ${SHAPE}`, '3,4'],
  [`a clone of ${SHAPE} with the inner dimensions (last 2 items) [=list/removed=]`, '2'],
  [`a copy of ${SHAPE} without its first item`, '3,4'],
  [`the concatenation of « 7 » and ${SHAPE}`, '7,2,3,4'],
  [`${SIZES} if given, or « 9 » otherwise`, '9'],
  [`${SIZES} if it [=map/exists=], otherwise « 9 »`, '9'],
  [`a new list, either « 1 », if ${FLAG} is true, or an empty list otherwise`, ''],
])('%s is [%s]', (value, expected) => {
  const { fold, findings } = readSteps(`1. Let |list| be ${value}.\n${output('|list|')}`);
  expect([findings, fold()]).toEqual([[], `float32[${expected}]`]);
});

test.each([
  ['1. Set |s|[1] to 9.', '2,9,4'],
  ['1. Set |s|[3] to 9.', '2,3,4,9'],
  ['1. [=list/Append=] 9 to |s|.', '2,3,4,9'],
  ['1. [=list/Append=] 8 and 9 to |s|.', '2,3,4,8,9'],
  ['1. [=list/Prepend=] 9 to |s|.', '9,2,3,4'],
  ['1. [=list/Extend=] |s| with « 8, 9 ».', '2,3,4,8,9'],
  ['1. [=list/Insert=] 9 into |s| before index 1.', '2,9,3,4'],
  ['1. [=list/Remove=] the last item from |s|.', '2,3'],
  ['1. [=list/Remove=] |s|[1].', '2,4'],
  ['1. Reverse the order of the items in |s|.', '4,3,2'],
  ['1. Swap |s|[0] and |s|[2].', '4,3,2'],
  ['1. Increment |s|[0].', '3,3,4'],
  ['1. Initialize |n| to 8.\n1. Finally, set |s|[0] to |n|.', '8,3,4'],
  ['1. Decrease |s|[2] by two.', '2,3,2'],
  ['1. Add to |s|[0] the value of |s|[1].', '5,3,4'],
  ['1. Multiply |s|[0] by 5, and subtract 1 from |s|[1].', '10,2,4'],
  ['1. Let « |a|, |b|, |c| » be |s|.\n1. Set |s| to « |c|, |a| * |b| ».', '4,6'],
  ['1. Let |a| be 5 and |b| be 6.\n1. Set |s| to « |a|, |b| ».', '5,6'],
  ['1. Let |a| and |b| be 5.\n1. Set |s| to « |a|, |b| ».', '5,5'],
  ['1. Let |a| and |b| be 5 and 6, respectively.\n1. Set |s| to « |a|, |b| ».', '5,6'],
  ["1. While |s|'s [=list/size=] is less than 5, [=list/prepend=] 1 to |s|.", '1,1,2,3,4'],
  ['1. [=list/For each=] |i| in [=the range=] 0 to 2, exclusive:\n    1. Set |s|[|i|] to |i| + 7.', '7,8,4'],
  ['1. For each |i| from 0 to 2, inclusive, set |s|[|i|] to 1.', '1,1,1'],
  ["1. [=list/For each=] |i| of |s|'s [=list/indices=], set |s|[|i|] to 1.", '1,1,1'],
  [`1. For each item |d| of ${SHAPE}, in reverse order:\n    1. Append |d| to |s|.`, '2,3,4,4,3,2'],
  [
    `1. For each |d| of ${SHAPE}:\n    1. If |d| is 3, then [=iteration/continue=].\n    1. Append |d| to |s|.`,
    '2,3,4,2,4',
  ],
  [`1. For each |d| of ${SHAPE}:\n    1. If |d| is 3 then [=iteration/break=].\n    1. Append |d| to |s|.`, '2,3,4,2'],
  ['1. Let |e| be « ».\n1. Let |n| be |e|[0] if |e| is not empty, or 6 otherwise:\n1. Set |s|[0] to |n|.', '6,3,4'],
  ['1. Let |n| be 1.\n1. If |s|[0] is 2, then set it to |n|.', '1,3,4'],
  ['1. If |s| is not empty, then set it to « 6 ».', '6'],
  ['1. Set |s| to the result of [=bidirectionally broadcasting=] « 5, 1, 1, 1 » and |s|.', '5,2,3,4'],
])('%s gives [%s]', (steps, expected) => {
  const { fold, findings } = readSteps(`1. Let |s| be a copy of ${SHAPE}.\n${steps}\n${output('|s|')}`);
  expect([findings, fold()]).toEqual([[], `float32[${expected}]`]);
});

test('a switch takes one case, which may have several labels or several steps', () => {
  const { fold, findings } = readSteps(`1. Switch on ${SIDE}:
    <dl class=switch>
        : {{Side/"left"}}
        : {{Side/"right"}}
        :: Let |n| be 1.

        : Otherwise
        ::
            1. Let |n| be 2.
            1. Increment |n|.
    </dl>
${output('« |n| »')}`);
  expect([findings, fold(), fold('side="right"'), fold('side="middle"')]).toEqual([
    [],
    'float32[1]',
    'float32[1]',
    'float32[3]',
  ]);
});

test('an algorithm takes arguments by position, leaves out an optional one by its kind, and may fail', () => {
  const helper = algorithm(
    'To <dfn for=MLGraphBuilder>pick a size</dfn> given {{MLOperand}} |from|, an optional [=/list=] |choices|, and {{FoldOptions}} |settings|, run these steps:',
    `1. If |choices| is given, then return |choices|[0].
1. If |settings|.{{FoldOptions/flag}} is true, then return failure.
1. Return |from|'s [=MLOperand/rank=].`,
  );
  const { fold, findings } = readSteps(
    `1. Let |a| be the result of [=MLGraphBuilder/picking a size=] given |input| and |options|. If that returns failure, then ${THROW}.
1. Let |b| be the result of running the [=pick a size=] steps with |input|, ${SIZES} (if it [=map/exists=]), and |options|.
    1. If that [=exception/throws=] an error, then re-[=exception/throw=] the error.
${output('« |a|, |b| »')}`,
    helper,
  );
  expect([findings, fold(), fold('sizes=[8]'), fold('flag=true')]).toEqual([
    [expect.stringMatching(/^skipped-argument /)],
    'float32[3,3]',
    'float32[3,8]',
    'rejected',
  ]);
});

test('a range of integers and a relation mean what the document defines', () => {
  const { fold, findings } = readSteps(
    `1. If ${option('scale')} is not a [=small count=], then ${THROW}.
1. If ${SHAPE} is [=longer=] than ${SIZES}, then ${THROW}.
1. Return |input|.`,
    `<p>A <dfn>small count</dfn> is an integer greater than one and at most 4. Implementations may take fewer.</p>
<p algorithm>|a| is <dfn>longer</dfn> than |b| if |a|'s size is greater than |b|'s size.</p>`,
  );
  const answers = [1, 2, 2.5, 4, 5].map((scale) => fold(`float32[1], scale=${scale}, sizes=[1]`));
  expect([findings, ...answers]).toEqual([[], 'rejected', 'float32[1]', 'rejected', 'float32[1]', 'rejected']);
  expect(fold('scale=2, sizes=[1]')).toBe('rejected');
});

test.each([
  ['the item', `any item of ${SIZES} is not [=inferior=] to ${SHAPE}`, 'every item of |b| is greater than |a|'],
  [
    'a variable of the same name',
    `|n| is not [=inferior=] to ${SHAPE} for some |n| of ${SIZES}`,
    '|n| is greater than |a| for every |n| of |b|',
  ],
])("a quantifier in a relation does not capture %s of the caller's quantifier", (_, test, meaning) => {
  const { fold, findings } = readSteps(
    `1. If ${test}, then ${THROW}.\n1. Return |input|.`,
    `<p algorithm>|a| is <dfn>inferior</dfn> to |b| if ${meaning}.</p>`,
  );
  const answers = [1, 5].map((size) => fold(`float32[2,3], sizes=[${size}]`));
  expect([findings, ...answers]).toEqual([[], 'float32[2,3]', 'rejected']);
});

test('a copy of an operand has its own descriptor', () => {
  const { fold } = readSteps(`1. Let |copy| be the result of [=copying an MLOperand=] given |input|.
1. Set |copy|'s [=MLOperand/shape=][0] to 9.
${output(`« |copy|'s shape[0], ${SHAPE}[0] »`)}`);
  expect(fold()).toBe('float32[9,2]');
});

test("the step that calls a document's own descriptor algorithm counts as setting the shape", () => {
  const helper = algorithm(
    'To <dfn>create an {{MLOperandDescriptor}}</dfn> given {{MLOperandDataType}} |t| and [=/list=] |s|, do these steps:',
    `1. Let |d| be a new {{MLOperandDescriptor}}.
1. Set |d|.{{MLOperandDescriptor/shape}} to |s|, and set |d|.{{MLOperandDescriptor/dataType}} to |t|.
1. Return |d|.`,
  );
  const { outcomeOf, lineOf, fold } = readSteps(output('« 5 »', '"int32"'), helper);
  expect(fold()).toBe('int32[5]');
  expect(lineOf(outcomeOf('fold(float32[])').outputs[0].origin)).toMatch(/^1. Let \|made\| be/);
});

test('a broadcast that a document words in its own way is run as written', () => {
  const helper = algorithm(
    'To <dfn lt="bidirectionally broadcasting">merge shapes</dfn> |a| and |b|, follow these steps.',
    "1. If |a|'s size is not |b|'s size, return failure.\n1. Return |b|.",
  );
  const { fold } = readSteps(
    `1. Let |s| be the result of [=bidirectionally broadcasting=] ${SHAPE} and ${SIZES}.\n1. If |s| is failure, ${THROW}.\n${output('|s|')}`,
    helper,
  );
  expect([fold('sizes=[4]'), fold('sizes=[7, 7, 7]')]).toEqual(['rejected', 'float32[7,7,7]']);
});
