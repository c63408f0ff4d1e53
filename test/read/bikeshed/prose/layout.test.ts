import { expect, test } from 'vitest';
import { algorithm, option, output, proseDocument, readSteps, readText, THROW } from '../../../support/prose.js';

const STEPS = `1. If [=this=] [=MLGraphBuilder/can not build=], then [=exception/throw=] an "{{InvalidStateError}}" {{DOMException}}.
1. If [=MLGraphBuilder/validating operand=] with [=this=] and any of |input| and ${option('extra')} (if it [=map/exists=]) returns false, then ${THROW}.
1. Let |shape| be the result of [=doubling the shape=] given |input|.
1. If ${option('flag')} is true:
    1. If |shape|'s [=list/size=] is 3, then:
        1. ${THROW}.
    1. [=list/Append=] 5 to |shape|.
1. Let |desc| be the result of [=creating an MLOperandDescriptor=] given |input|'s [=MLOperand/dataType=] and |shape|.
1. *Join the graph:*
    1. Let |node| be an [=operator=] for the "fold" operation, given |options|.
    1. Let |result| be the result of [=creating an MLOperand=] given [=this=] and |desc|.
    1. Set |result|.{{MLOperand/[[operator]]}} to |node|.
    1. If ${option('extra')} [=map/exists=], then add it to |node|'s [=operator/inputs=].
1. Return |result|.`;

const HELPER = algorithm(
  'To <dfn>double the shape</dfn> given {{MLOperand}} |operand|, run these steps:',
  `1. Let |doubled| be a new [=/list=].
1. [=list/For each=] |size| of |operand|'s [=MLOperand/shape=], [=list/append=] 2 * |size| to |doubled|.
1. Return |doubled|.`,
);

const TEXT = proseDocument(STEPS, HELPER);
const before = (step, text) => TEXT.replace(step, `${text}\n${step}`);
const APPEND = '        1. [=list/Append=] 5';

function summary(text, op = 'fold') {
  const { findings, answer, spec } = readText(text);
  const calls = ['int32[3]', 'int32[3], flag=true', 'int32[1,1,1], flag=true'];
  return { findings, steps: spec.steps, answers: calls.map((args) => answer(`${op}(${args})`)) };
}

const EXPECTED = {
  findings: [],
  steps: { total: 18, read: 18, ignored: 1 },
  answers: ['int32[6]', 'int32[6,5]', 'rejected'],
};

test.each([
  ['as written', TEXT],
  ['with CRLF', TEXT.replaceAll('\n', '\r\n')],
  ['with trailing spaces', TEXT.replaceAll('\n', '  \n')],
  ['with no-break spaces', TEXT.replaceAll(' be the ', '\u00a0be\u00a0the ')],
  ['with curly apostrophes', TEXT.replaceAll("'s", '’s')],
  ['indented by tabs', TEXT.replace(/^(?: {4})+/gm, (margin) => '\t'.repeat(margin.length / 4))],
  ['with real numbers', TEXT.replace(/^( *)1\. /gm, (_, margin, at) => `${margin}${at % 120}. `)],
  ['with blank lines between steps', TEXT.replace(/^(?= *1\. )/gm, '\n')],
  ['with wrapped sentences', TEXT.replace(/^( *)(1\. Let \S+ be) /gm, '$1$2\n$1    ')],
  ['with <var> for bars', TEXT.replace(/\|(shape|size|doubled)\|/g, '<var>$1</var>')],
  ["without Infra's links", TEXT.replace(/\[=(?:list|map|exception|MLOperand)\/([^=]+)=\]/g, '$1')],
  [
    'in a <div>',
    TEXT.replace(/<details open algorithm>\s*<summary>/g, '<div algorithm>')
      .replace(/ *<\/summary>\n/g, '')
      .replaceAll('</details>', '</div>'),
  ],
  ['with a step in a comment', before(APPEND, `        <!--\n        1. ${THROW}.\n        -->`)],
  [
    'with a note element',
    before(APPEND, `            <details class=note>\n<summary>Why |x|?</summary>\n1. ${THROW}.\n</details>`),
  ],
  ['with a note paragraph', before(APPEND, '            <p class="note">Mind |x|.</p>')],
  ['with an issue', before(APPEND, '\n            Issue(7): Is |x|\n            right?\n')],
  ['with an example', before(APPEND, `            <div class=example>\n1. ${THROW}.\n</div>`)],
  ['with a note after the last step', TEXT.replace('1. Return |result|.', '$&\n\n    Note: That is all.')],
])('steps read the same %s', (_, text) => {
  expect(summary(text)).toEqual(EXPECTED);
});

test('steps read the same when variables, operators and algorithms are renamed', () => {
  const names = ['__proto__', 'constructor', 'is', 'rank', 'throw', 'it', 'output', 'axis', 'two words', 'input'];
  const renames = new Map();
  const text = TEXT.replace(/\|(\w+)\|/g, (_, name) => {
    if (!renames.has(name)) renames.set(name, names[renames.size]);
    return `|${renames.get(name)}|`;
  })
    .replace(/\bfold\b/g, 'valueOf')
    .replace('double the shape', 'widen a tensor')
    .replace('doubling the shape', 'widening a tensor');
  expect(renames.size).toBe(9);
  expect(summary(text, 'valueOf')).toEqual(EXPECTED);
});

test('an algorithm may be one sentence', () => {
  const helper = '<p algorithm>To <dfn>halve</dfn> a number |n|, return floor(|n| / 2).</p>';
  const { findings, fold } = readSteps(`1. Let |n| be the result of [=halving=] 7.\n${output('« |n| »')}`, helper);
  expect([findings, fold()]).toEqual([[], 'float32[3]']);
});
