import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { DEFINITIONS, RECOMMENDED, withTypeNames } from '../../src/english/recommended.js';
import { algorithm, option, output, proseDocument, readSteps, readText } from '../support/prose.js';

const named = (wording) => withTypeNames(wording, { tensor: 'MLOperand', descriptor: 'MLOperandDescriptor' });
const throwIf = (condition) => `If ${condition}, then throw a TypeError.`;
const [SIZES, EXTRA] = ['sizes', 'extra'].map(option);

const DECLARED = {
  'x y bias': '|input|',
  'list more dims axes': "a clone of |input|'s shape",
  'n m k axis': option('axis'),
  operands: '« |input|, |input| »',
  'type kind': option('type'),
  desc: `the result of [=creating an MLOperandDescriptor=] given |type| and |list|`,
  operator: 'an operator for the "fold" operation',
};
const PRELUDE = Object.entries(DECLARED).flatMap(([names, value]) =>
  names.split(' ').map((name) => `1. Let |${name}| be ${value}.\n`),
);

function findingsOf(step, more) {
  const whole = step
    .replaceAll('|option|', SIZES)
    .replaceAll('|other|', EXTRA)
    .replace(/:$/, ':\n    1. Set |n| to 1.');
  const { spec } = readSteps(`${PRELUDE.join('')}1. ${whole}\n${output('|dims|')}`, more);
  return spec.findings.filter(({ rule }) => /^(?:unread|ambiguous)-step$|^step-fault$|^unknown-name$/.test(rule));
}

const BROADCAST = '1. Let |both| be the result of [=bidirectionally broadcasting=] |list| and |more|.\n1. ';
const SENTENCES = [
  ...Object.keys(RECOMMENDED.condition).map(
    (each) => (each.startsWith('that') ? BROADCAST.slice(3) : '') + throwIf(each),
  ),
  ...Object.keys(RECOMMENDED.value).map((each) => `Let |result| be ${named(each)}.`),
  ...Object.keys(RECOMMENDED.step),
];

test.each(SENTENCES)('a recommended wording is read: %s', (step) => {
  expect(findingsOf(step).map(({ message }) => message)).toEqual([]);
});

test('docs/wording.md lists the recommended wordings (to write it: npm run generate)', async () => {
  const leads = {
    condition: 'Conditions, for "If …, then throw a TypeError."',
    value: 'Values, for "Let" and "Set"',
    step: 'Other steps',
  };
  const blocks = Object.entries(leads).map(
    ([role, lead]) => `${lead}:\n\n\`\`\`\n${Object.keys(RECOMMENDED[role]).map(named).join('\n')}\n\`\`\`\n`,
  );
  const page = readFileSync('docs/wording.md', 'utf8').replaceAll('\r\n', '\n');
  const fresh = page.replace(/(?<=<!-- Generated [^\n]*\n).*(?=<!-- End)/s, () => `\n${blocks.join('\n')}\n`);
  await expect(fresh).toMatchFileSnapshot('../../docs/wording.md');
});

const condition = (words, stop, offer) => [throwIf(words), stop, throwIf(offer)];
const value = (words, stop, offer) => [`Let |out| be ${words}.`, stop, `Let |out| be ${offer}.`];

test.each([
  condition('|input| is not a 1-D tensor whose length is 3', 'whose length is 3', "|input|'s shape is not « 3 »"),
  condition('|k| cannot be represented by |kind|', 'represented', "|k| is greater than |kind|'s maximum value"),
  condition('|k| is zero, is odd, or exceeds 8', 'is odd', '|k| is 0, or |k| is odd, or |k| is greater than 8'),
  condition(
    '|axis| is not a valid axis of |input|',
    'axis of',
    "|axis| is not in the range 0 to |input|'s rank, exclusive",
  ),
  condition('|k| is not a power of two', 'power of two', '|k| is not one of « 1, 2, 4 »'),
  condition('|input| and |bias| disagree in data type', 'disagree', "|input|'s dataType is not |bias|'s dataType"),
  condition('|input| and |bias| are shaped differently', 'shaped', "|input|'s shape is not equal to |bias|'s shape"),
  condition('|input| does not have exactly 4 axes', 'axes', "|input|'s rank is not 4"),
  condition('|axes| and |dims| overlap', 'overlap', 'any item of |axes| is in |dims|'),
  condition('|axes| is not monotonically increasing', 'monotonically', '|axes| is not in strictly increasing order'),
  condition('|axes| does not have one entry per axis of |input|', 'per', "|axes|'s size is not |input|'s rank"),
  condition('|k| cannot be split evenly into |axis| groups', 'split', '|k| is not a multiple of |axis|'),
  condition('the same axis is listed twice in |axes|', 'same', '|axes| contains duplicates'),
  condition('|axes| never mentions |axis|', 'never', '|axes| does not contain |axis|'),
  condition('not all of |dims| are valid', 'valid', 'any item of |dims| is not a valid dimension'),
  condition('|k| has a fractional part', 'fractional', '|k| is not finite, or |k| is not an integer'),
  condition(
    '|k| lies beyond the interval from 1 to |axis|',
    'beyond',
    '|k| is less than 1, or |k| is greater than |axis|',
  ),
  condition(
    "|input|'s dataType is unsupported",
    'unsupported',
    "|input|'s dataType is not one of its allowed data types",
  ),
  condition('|input| is not of a floating-point kind', 'floating', "|input|'s dataType is not a floating-point type"),
  condition(`${SIZES} is supplied without ${EXTRA}`, 'without', `${SIZES} exists and ${EXTRA} does not exist`),
  condition(
    "|bias|'s shape cannot be broadcast to |dims|",
    'broadcast',
    "|bias|'s shape is not [=unidirectionally broadcastable=] to |dims|",
  ),
  condition(
    'any of |axes| is larger than its counterpart in |dims|',
    'counterpart',
    "|axes|[|i|] is greater than |dims|[|i|] for any |i| in |axes|'s indices",
  ),
  value('the height of |input|', 'height', "|input|'s shape[|n|]"),
  value('the batch dimensions of |input|', 'batch', "the first |n| items of |input|'s shape"),
  value('everything in |dims| before |axis|', 'everything', 'the first |axis| items of |dims|'),
  value('|dims|[|axis|:]', ':]', 'the items of |dims| from index |axis| onward'),
  value('|k| rounded up to the next multiple of |axis|', 'multiple', 'ceil(|k| / |axis|) * |axis|'),
  value('the distance between |k| and |axis|', 'distance', 'abs(|k| - |axis|)'),
  value('|k|, capped at |axis|', 'capped', 'min(max(|k|, 0), |axis|)'),
  value('|dims| permuted according to |axes|', 'permuted', 'the items of |dims| at the indices in |axes|'),
  value('|dims| with each item multiplied by |k|', 'multiplied', '« |item| * |k| for each |item| in |dims| »'),
  value('the volume of |input|', 'volume', "|input|'s element count"),
  value('how many entries of |dims| equal 1', 'how many', 'the number of items of |dims| that are 1'),
  value('[|k|, |axis|]', '[', '« |k|, |axis| »'),
  value('the identity permutation of length |k|', 'identity', 'the range 0 to |k|, exclusive'),
  value(`${SIZES}, falling back to 1`, 'falling', `${SIZES} if it exists, or 1 otherwise`),
  value(
    'a fresh tensor described by |desc|',
    'fresh',
    'the result of [=creating an MLOperand=] given [=this=] and |desc|',
  ),
  value(
    'the broadcasted shape of |input| and |bias|',
    'broadcasted',
    "the result of [=bidirectionally broadcasting=] |input|'s shape and |bias|'s shape",
  ),
  ['Set |dims|[0] to the volume of |input|.', 'volume', "Set |dims|[0] to |input|'s element count."],
  ['Ensure that |input| has 2 dimensions.', 'dimensions', throwIf("|input|'s rank is not 2")],
  ['Scale up |dims|[|axis|] by |k|.', 'up', 'Set |dims|[|axis|] to |dims|[|axis|] * |k|.'],
  ['Discard dimension |axis| of |dims|.', 'Discard', 'Remove the item at index |axis| from |dims|.'],
  [
    'Left-pad |dims| with ones to length |k|.',
    'Left-pad',
    "While |dims|'s size is less than |k|, prepend 1 to |dims|.",
  ],
  ['Unsqueeze |dims| at position |axis|.', 'Unsqueeze', 'Insert 1 into |dims| before index |axis|.'],
  ['For each |i| from 0 to |k|, append |i| to |dims|.', 'append', 'For each |i| in the range 0 to |k|, exclusive:'],
  ['Connect |input| and |bias| to |operator|.', 'Connect', "Set |operator|'s inputs to |input| and |bias|."],
  ['*Work out the padding:*\n    1. Set |k| to 1.', 'Work', 'Calculate the output shape:'],
  [
    'If any of the following is true, then throw a TypeError:\n    1. |k| is 0.\n    1. |axes| and |dims| overlap.',
    'overlap',
    'If any item of |axes| is in |dims|:',
  ],
])('the warning for “%s” points at “%s” and offers “%s”, which is read', (step, stop, offer) => {
  const found = findingsOf(step).map(({ span, message }) => [textOf(span).slice(0, stop.length), message]);
  expect(found).toEqual([[stop, expect.stringContaining(`“${offer}”`)]]);
  expect(findingsOf(offer)).toEqual([]);
});

test.each([
  [
    `Let |out| be ${option('axis')} if it exists, or the index of |input|'s last dimension otherwise.`,
    "the index of |input|'s last dimension",
    "Let |out| be |input|'s rank - 1.",
  ],
  [
    `For each |p| of ${SIZES} and ${EXTRA} that exists:`,
    'that exists',
    `For each |item| of ${SIZES} and ${EXTRA}, if |item| exists:`,
  ],
  [
    throwIf("there is an item of |operands| whose shape is not equal to |bias|'s shape"),
    'shape is not',
    throwIf("|item|'s shape is not equal to |bias|'s shape for some |item| of |operands|"),
  ],
  value(
    'the list of all indices |i| for which |dims|[|i|] is 1',
    'for which',
    'the indices of the items of |dims| that are 1',
  ),
])('the warning for “%s” points at “%s”, and offers first “%s”, and only steps of that kind', (step, stop, offer) => {
  const [{ span, message }] = findingsOf(step);
  const offers = message.split('read: ')[1].match(/(?<=“).*?(?=”)/g);
  expect([textOf(span).slice(0, stop.length), offers[0]]).toEqual([stop, offer]);
  expect(offers.filter((each) => !each.startsWith(offer.slice(0, 3)))).toEqual([]);
});

test.each([
  ['Let |out| be |dims| rotated.', 'Work it out in several simple steps. The manual'],
  [throwIf('the volume of |input| is 0'), "simple steps, such as “Let |result| be |input|'s element count.”"],
  [throwIf('|k| (the window size) is 0'), 'A remark is skipped if it begins “(i.e.”'],
  ['Let |out| be the result of [=frobbing=] |dims|.', DEFINITIONS.steps],
  ['Switch on |k|:\n    <dl class=switch>\n    : anything odd\n    :: Set |k| to 1.\n    </dl>', 'at “anything odd”'],
  [throwIf('any value of |input| is 0'), "Say “'s shape”"],
  [throwIf('|input| is empty'), "“If any item of |input|'s shape is not a valid dimension"],
  ["Set |input|'s rank to 2.", 'Declare a variable with “Let”'],
  ['Let |out| be the corresponding item of |dims|.', 'Write an index'],
])('the warning for “%s” says how to go on', (step, advice) => {
  expect(findingsOf(step).map(({ message }) => message)).toEqual([expect.stringContaining(advice)]);
});

test.each([
  ['steps', '<dfn>Halve</dfn> takes |sizes| and |n|:', 'Let |out| be the result of [=halve=] given |dims| and 1.'],
  ['relation', '|a| is <dfn>shorter</dfn> than |b| if |a| ends sooner.', throwIf('|dims| is [=shorter=] than |axes|')],
  ['range', 'A <dfn>valid count</dfn> is an integer that looks nice.', throwIf('|k| is not a [=valid count=]')],
  ['state', 'An operand is <dfn>flat</dfn> if it has no bumps.', throwIf('|input| is [=flat=]')],
  ['sentence', "An operand's <dfn>rank</dfn> is how deep it goes.", throwIf("|input|'s [=rank=] is 1")],
])('an unread definition of the form %s gets an example, which is read', (form, unread, step) => {
  const defined = (header) =>
    header.endsWith(':')
      ? algorithm(header, '1. Return « |sizes|[|n|] / 2 ».')
      : `\n${header.replace('<dfn>rank', '<dfn for=MLOperand>rank')}\n\n`;
  const messages = findingsOf(step, defined(unread)).map(({ message }) => message);
  expect(messages).toEqual([expect.stringContaining(`“${DEFINITIONS[form]}”`)]);
  expect(findingsOf(step, defined(DEFINITIONS[form]))).toEqual([]);
});

test.each([
  ['<td>1 to 3', '<td>up to three or so', /"up to three or so" .* Write a rank, a range such as/],
  ['<td>same as {{input}}', '<td>whatever {{input}} has', /"whatever input has" .* Write a list of data types/],
  ['<td>{{input}}', '<td>the {{input}} tensor', /Write|such as|must/],
  [
    '<dfn method for=MLGraphBuilder>fold(|input|, |options|)</dfn> method steps are',
    'steps are',
    /Add “The <dfn method>fold/,
  ],
])('a cell or a header that is not read says what to write: %s', (right, wrong, advice) => {
  const { spec } = readText(proseDocument('1. Return |input|.').replace(right, wrong));
  expect(spec.findings.map(({ message }) => message)).toContainEqual(expect.stringMatching(advice));
});
