import { expect, test } from 'vitest';
import { textOf } from '../../../../src/base/source.js';
import { DOUBTS } from '../../../../src/english/doubts.js';
import { entryOf } from '../../../../src/host/baseline-entry.js';
import { option, output, readSteps, THROW } from '../../../support/prose.js';

const [SIZES, EXTRA] = ['sizes', 'extra'].map(option);

/** Before the step, |list| is [2, 3, 4] and |n| is 1. The output's shape is |list|. */
function read(step) {
  const prelude = "1. Let |list| be a clone of |input|'s shape.\n1. Let |n| be 1.\n1. Assert: |n| is 1.";
  const { spec, fold } = readSteps(`${prelude}\n1. ${step}\n${output('|list|')}`);
  return { findings: spec.findings, answer: fold().replace('float32', '') };
}

const setTo = (value) => `Set |list| to « ${value} ».`;
const throwIf = (condition) => `If ${condition}, then ${THROW}.`;

const AMBIGUOUS = [
  ['andOr', throwIf('|n| is 1 or |n| is 2 and |n| is 3'), 'rejected'],
  ['guardedOr', throwIf(`${SIZES} exists, and if its size is not 2, or if any of its items is 0`), '[2,3,4]'],
  ['deniedChoice', throwIf('2 is not equal to |n| or |list|[0]'), '[2,3,4]'],
  ['differsFromChoice', throwIf('2 differs from |n| or |list|[0]'), 'rejected'],
  ['deniedOfAll', throwIf('all items of |list| are not 2'), '[2,3,4]'],
  ['deniedForAny', throwIf('|d| is not 2 for any |d| in |list|'), 'rejected'],
  ['denial', throwIf('it is not the case that |n| is 1 and |n| is 2'), 'rejected'],
  ['ends', throwIf('|n| is between 1 and 3'), 'rejected'],
  ['rounding', setTo('5 - |n| / 2, rounded up'), '[5]'],
  ['reach', setTo('the sum of 3 and |n| divided by 2'), '[2]'],
  ['lastOperand', setTo('the larger of 3 and |n| plus 1'), '[3]'],
  ['divisor', setTo('2 plus 4 divided by 2'), '[4]'],
  ['difference', setTo('the difference between 3 and |n|'), '[2]'],
  ['trailingIf', 'Append 5 to |list|, and append 6 to |list| if |n| is 0.', '[2,3,4,5]'],
  ['trailingIfAll', 'Append 5 to |list| and append 6 to |list|, if |n| is 0.', '[2,3,4]'],
  ['afterSemicolon', 'If |n| is 0, then append 5 to |list|; append 6 to |list|.', '[2,3,4]'],
  ['afterFullStop', 'If |n| is 0, then append 5 to |list|. Append 6 to |list|.', '[2,3,4,6]'],
  ['linkedTargets', 'Set |n| and |list|[|n|] to 0 and 9, respectively.', '[9,3,4]'],
  ['linkedTargets', 'Swap |n| and |list|[|n| - 1].', '[2,1,4]'],
  ['otherwise', 'If |n| is 1, append 5 to |list| if |n| is 0; otherwise append 6 to |list|.', '[2,3,4,6]'],
  ['indexIn', 'For each index |i| in « 2 », set |list|[|i|] to 1.', '[2,3,1]'],
  ['ordinal', setTo('the |n|th item of |list|'), '[3]'],
  ['sharedNoun', `Let |b| be « 2, 3, 9 ».\n1. ${throwIf('the first two items of |list| and |b| differ')}`, '[2,3,4]'],
  ['note', `Note: ${throwIf('|n| is 1')}`, '[2,3,4]'],
];

test.each(AMBIGUOUS)('%s: %s', (doubt, step, expected) => {
  const { findings, answer } = read(step);
  const reported = findings.map(({ rule, message }) => [rule, message]);
  expect([reported, answer]).toEqual([[['ambiguous-step', expect.stringContaining(DOUBTS[doubt])]], expected]);
});

test.each([
  [setTo('the size of |input|'), 'unread-step'],
  [throwIf("|input|'s size is greater than 1000"), 'unread-step'],
  [throwIf('the length of |input| is 2'), 'unread-step'],
  [setTo("|input|'s [=list/size=]"), 'step-fault'],
])('the size of an operand is an error only if it links to that of a list: %s', (step, rule) => {
  expect(read(step).findings.map(({ rule }) => rule)).toEqual([rule]);
});

test.each([
  ['<strong class=advisement>Append 5 to |list|.</strong>', ['ambiguous-step']],
  ['<span class="note">Append 5\n    to |list|.</span>', ['ambiguous-step']],
  ['<span class=issue>If |n| is 1, then append 5 to |list|.</span>', ['ambiguous-step']],
  ['Advisement: Append 5 to |list|.', ['ambiguous-step']],
  ['<strong class=advisement>This may be slow.</strong>', []],
])('a whole step that is not normative is not run: %s', (step, rules) => {
  const { findings, answer } = read(step);
  expect([findings.map(({ rule }) => rule), answer]).toEqual([rules, '[2,3,4]']);
});

test('each doubt has a case', () => {
  expect([...new Set(AMBIGUOUS.map(([doubt]) => doubt))]).toEqual(Object.keys(DOUBTS));
});

test.each([
  [`Set |n| to |list|[0] if it is not empty, or 6 otherwise.\n1. ${setTo('|n|')}`, '|list| or |list|[0]', '[2]'],
  ['If |n| is 1 and |list|[0] is 2, then set it to 7.', '|list|[0] or |n|', '[7,3,4]'],
  [`For each |d| of « 5 »:\n    1. Set |n| to |d| + 1.\n    1. ${setTo('it')}`, '|d| or |d| + 1', '[5]'],
  [setTo('that'), 'is run as 1', '[1]'],
])('a pronoun with another antecedent: %s', (step, readings, expected) => {
  const { findings, answer } = read(step);
  const reported = findings.map(({ rule, message }) => [rule, message]);
  expect([reported, answer]).toEqual([[['ambiguous-step', expect.stringContaining(readings)]], expected]);
});

test.each([
  'Note: The rank is known here.',
  'Set |n| to 2. NOTE: This is the depth.',
  '*Calculate the output shape and data type:*\n    1. Do nothing.',
  'Validate the bias:\n    1. Do nothing.',
  '<em>Validation:</em>\n    1. Do nothing.',
  'Set |n| to 2 (i.e. the batch size).',
  `If |n| is 0, then ${THROW}. Set |n| to 2.`,
])('%s leaves no doubt', (step) => {
  expect(read(step)).toEqual({ findings: [], answer: '[2,3,4]' });
});

const UNDER = '\n    1. Do nothing.';

// Each row: a step, the first words that the finding points at, and a part of its message.
test.each([
  [`*Only when a bias is given:*${UNDER}`, 'bias', ''],
  [`*If there is no bias:*${UNDER}`, 'bias', ''],
  [`Calculate the output shape, rounding up:${UNDER}`, 'Calculate', ''],
  [`Check that the input is 2-D, and make graph connections:${UNDER}`, 'input', ''],
  [`*Calculate the output shape and reject scalars:*${UNDER}`, 'Calculate', ''],
  [`*Calculate the output shape for nchw:*${UNDER}`, 'Calculate', ''],
  ['*Validate the input rank:*', 'Validate', ''],
  [throwIf('both |n| or 2 is 1'), '', ''],
  [`*Double the output shape:*${UNDER}`, 'Double', ''],
  [`Set |n| to 2 (i.e. ${THROW}).`, 'i.e.', ''],
  [`If |n| is 1, then optionally ${THROW}.`, 'optionally', ''],
  [`Set |n| to the answer, and ${THROW} if |n| is 0.`, 'answer', ''],
  ['Set |list| to a clone of |list| with everything except the matrix (last 2 items) removed.', 'everything', ''],
  ['If that throws an error, then throw a {{RangeError}}.', '{{RangeError}}', ''],
  [setTo('3 - |n| times 2'), '3 - |n|', 'Add brackets'],
  [throwIf(`|input| or ${EXTRA} has a rank greater than its element count`), 'its', 'not clear whether'],
  [throwIf("any of |input|'s values is 0"), '|input|', 'A builder cannot know the values'],
  [throwIf('|input| contains 0'), '|input|', 'A builder cannot know the values'],
  [throwIf('any of |n|, 2 and 3 are equal'), 'then', ''],
  [`Let |a| and |b| be |list|.\n1. ${setTo('|a|, |b|')}`, '|list|', 'to take a list apart'],
  ['For each |i| in the range 0 to 3, append |i| to |list|.', 'append', 'the range 0 to 3, exclusive'],
  ['|n| must be positive.', '|n| must', 'then throw a TypeError'],
  [throwIf('|n| is graeter than 2'), 'graeter', 'Did you mean “greater”?'],
])('%s is unread', (step, words, reason) => {
  const { findings, answer } = read(step);
  const reported = findings.map(({ rule, span, message }) => [rule, textOf(span).slice(0, words.length), message]);
  expect([reported, answer]).toEqual([[['unread-step', words, expect.stringContaining(reason)]], 'unread']);
});

test.each([
  [`If |n| is 0, then ${THROW} and set |n| to 2.`, ['set |n| to 2']],
  [`If |n| is 0:\n    1. Return |input|. ${throwIf('|n| is 1')}`, [`If |n| is 1, then ${THROW}`]],
  ['If |n| is 0:\n    1. Return |input|.\n    1. Note: That is all.', []],
])('what follows an exit is reported: %s', (step, texts) => {
  const reported = read(step).findings.map(({ rule, span }) => [rule, textOf(span)]);
  expect(reported).toEqual(texts.map((text) => ['unreachable-step', text]));
});

test('a baseline knows an unread step by all of its words', () => {
  const [finding] = read('If |n| is lovely, then do nothing.').findings;
  expect(entryOf(finding).text).toBe('If |n| is lovely, then do nothing');
});

test.each([
  [throwIf("|input|'s rank is not 3, or its last dimension is not 4"), '[2,3,4]'],
  [throwIf('|input|\'s dataType is "int32", or its first dimension is 2'), 'rejected'],
  [throwIf("|input|'s rank is 0, or its number of dimensions is 3"), 'rejected'],
])('"its" is the value that has dimensions: %s', (step, answer) => {
  expect(read(step)).toEqual({ findings: [], answer });
});

test.each([
  throwIf('|n| is less than its rank'),
  throwIf('|n| is not a dimension of |input|'),
  throwIf('|n| is greater than the rank of |input| and its shape is empty'),
  throwIf(`|input| or ${EXTRA}'s rank is 2`),
  throwIf("the size of |input|'s shape[0] is 2"),
  throwIf('|list|[0] is 1, or its dataType is "int32"'),
  throwIf('|input|\'s dataType is "int32" and it is greater than 2'),
  `If |input|'s rank is 3:\n    1. Let |dims| be it.\n    1. ${throwIf('|dims|[0] is 1')}`,
  `For each index |i| in « "a" »:\n    1. ${throwIf('|list|[|i|] is 1')}`,
  `If |n| is less than |list|'s size:\n    1. Append 1 to it.`,
  throwIf(`${option('side')} exists and |input|'s dataType is not "int32", and it is "left"`),
])('a type error in one of several readings is no error: %s', (step) => {
  const { findings, answer } = read(step);
  const rules = findings.map(({ rule }) => rule).filter((rule) => rule !== 'ambiguous-step');
  expect(rules).toEqual(['unread-step']);
  expect(answer).not.toBe('fault');
});

test.each([
  throwIf('|list| is empty, or its rank is 2'),
  `If ${EXTRA} exists:\n    1. ${throwIf('it is not equal to |list|')}`,
  throwIf("|input|'s rank is 1, or its shape is empty, or |n|[0] is 1"),
])('a type error in every reading is an error: %s', (step) => {
  expect(read(step).findings.map(({ rule }) => rule)).toEqual(['step-fault']);
});

test.each([
  ['Insert 9 into |list| before 3.', '[2,3,4,9]'],
  ['Insert 9 into |list| before 4.', 'fault'],
  ['Insert 9 into |list| after index 3.', 'fault'],
  ['Remove |list|[2] from |list|.', '[2,3]'],
  ['Remove |list|[3] from |list|.', 'fault'],
  ['Remove the item at index 3 from |list|.', 'fault'],
  ['Set |list| to a clone of |list| with the item at index 2 replaced by 9.', '[2,3,9]'],
  ['Set |list| to a clone of |list| with the item at index 3 replaced by 9.', 'fault'],
  ['Set |list| to a slice of |list| from 3 to 3.', '[]'],
  ['Set |list| to a slice of |list| from 1 to 4.', 'fault'],
  ['Set |list| to a slice of |list| from 2 to 1.', 'fault'],
  ['Set |list| to the result of slicing |list| from 4.', 'fault'],
  ['Set |list| to « ».\n1. Pop from |list|.', '[]'],
])('an index must be within its list, as in Infra: %s', (step, answer) => {
  expect(read(step)).toEqual({ findings: [], answer });
});
