import { expect, test } from 'vitest';
import { checkSpecification } from '../../../support/check.js';
import { output, readSteps, THROW } from '../../../support/prose.js';

const TERMS = `
<p>An {{MLOperand}}'s <dfn for=MLOperand lt="rank|order">rank</dfn> is the size of its shape.</p>

<div algorithm>
To <dfn lt="double-op">double a number</dfn> given {{unsigned long}} |n|, run these steps:
1. Return |n| * 2.
</div>

<div algorithm>
To <dfn>triple a number</dfn> given {{unsigned long}} |n|, run these steps:
1. Return |n| * 3.
</div>

<p algorithm>To <dfn lt="square and negate|subtract two from four">slowly halve a size</dfn> |n|, return |n|.</p>
`;
const read = (value) => readSteps(output(`« ${value} »`), TERMS);
const verdicts = ({ spec }) => checkSpecification(spec).operators.map(({ verdict }) => verdict);

test.each([
  ["|input|'s [=MLOperand/rank|Ranks=]", 'float32[3]'],
  ["|input|'s [=MLOperand/rank|order=]", 'float32[3]'],
  ["|input|'s [=MLOperand/rank|number of dimensions=]", 'float32[3]'],
  ["|input|'s [=MLOperand/rank|<em>rank</em>=]", 'float32[3]'],
  ["|input|'s {{MLOperand/shape|dimensions}}[0]", 'float32[2]'],
  ["|input|'s shape's [=list/size|length=]", 'float32[3]'],
  ['the result of [=double-op|doubling a number=] given 2', 'float32[4]'],
  ['the result of [=double a number|doubling=] given 2', 'float32[4]'],
  ['the result of [=slowly halve a size|halving=] 2', 'float32[2]'],
])('a link that shows a form of its target is read: %s', (value, gives) => {
  const { fold, findings } = read(value);
  expect([fold(), findings]).toEqual([gives, []]);
});

test.each([
  "|input|'s [=MLOperand/rank|rank + 1=]",
  "|input|'s [=MLOperand/rank|rank plus one=]",
  "|input|'s [=MLOperand/rank|rank²=]",
  "|input|'s [=MLOperand/rank|element count=]",
  "|input|'s [=MLOperand/rank|size=]",
  "|input|'s [=MLOperand/rank|dimensions=]",
  "|input|'s <a for=MLOperand lt=rank>rank minus 1</a>",
  "|input|'s {{MLOperand/shape|reversed shape}}[0]",
  "|input|'s {{MLOperand/shape|shape / 2}}[0]",
  'the result of [=double-op|tripling a number=] given 2',
  'the result of [=double-op|not doubling a number=] given 2',
  'the result of [=slowly halve a size|sizing=] 2',
  'the result of [=square and negate|squaring=] 2',
  'the result of [=subtract two from four|subtracting four from two=] 2',
  "|input|'s [=MLOperand/rank|number=]",
])('a link that shows something else is unread: %s', (value) => {
  const document = read(value);
  expect(document.findings).toContainEqual(expect.stringMatching(/^unread-step fold /));
  expect(verdicts(document)).toEqual(['unread', 'passed']);
});

test.each([
  ['|input|\'s [=MLOperand/dataType|type=] is {{MLOperandDataType/"int32"|int32}}', false],
  ['|input|\'s dataType is {{MLOperandDataType/"int32"|any integer type}}', true],
  ["|input|'s rank is not one of its [=/allowed ranks|ranks=]", true],
  ['|options|.{{FoldOptions/axis|axis}} is 7', false],
  ['|options|.{{FoldOptions/axis|axis + 1}} is 7', true],
])('the condition “%s” is unread: %s', (condition, isUnread) => {
  const { findings } = readSteps(`1. If ${condition}, ${THROW}\n1. Return |input|.`);
  expect(findings.some((finding) => finding.startsWith('unread-step'))).toBe(isUnread);
});
