import { describe, expect, test } from 'vitest';
import { splice } from '../../src/base/source.js';
import { readDocument } from '../../src/workspace/document.js';
import { checkSpecification } from '../support/check.js';
import { edit, read } from '../support/definitions.js';
import { DOCUMENT, edited } from '../support/document.js';
import { option, output, proseDocument, THROW } from '../support/prose.js';

/** The text after each correction of one kind. */
function corrected(text, findings, kind = 'fix') {
  const edits = findings.flatMap((finding) => finding[kind]?.edits ?? []);
  return splice(
    text,
    edits.toSorted((a, b) => a.span.start - b.span.start),
  );
}

const documentOf = (text) => readDocument({ path: 'index.bs', text });
const SHAPE = "|input|'s [=MLOperand/shape=]";

describe('in steps', () => {
  const RIGHT = proseDocument(`1. Let |inputShape| be a [=list/clone=] of ${SHAPE}.
1. If ${option('axis')} is |inputShape|'s [=list/size=], then ${THROW}.
1. If ${option('axis')} is 7, then ${THROW}.
1. If ${option('side')} is {{Side/"middle"}}, then ${THROW}.
1. If |input|'s [=MLOperand/dataType=] is not one of its [=/allowed data types=] (according to [this table](#limits-fold)), then ${THROW}.
1. If ${SHAPE} is not [=unidirectionally broadcastable=] to « 1, 2 », then ${THROW}.
1. [=list/Extend=] |inputShape| with « 1, 2 ».
${output('|inputShape|')}`);

  test.each([
    ['an option as a variable, wherever it stands', option('axis'), '|axis|'],
    ['a misspelt variable', "|inputShape|'s", "|inputshape|'s"],
    ['a misspelt option', 'FoldOptions/side', 'FoldOptions/sied'],
    ["another dictionary's option", 'FoldOptions/axis}} is', 'SpinOptions/axis}} is'],
    ['a misspelt enum value', 'Side/"middle"', 'Side/"midle"'],
    ["another operator's table", '(#limits-fold)', '(#limits-spin)'],
    ['the rank of a list', '[=list/size=]', '[=MLOperand/rank=]'],
    ['a list as an item', '[=list/Extend=] |inputShape| with « 1, 2 »', '[=list/Append=] « 1, 2 » to |inputShape|'],
    ['an operand for its shape', `If ${SHAPE} is not`, 'If |input| is not'],
    ['no builder', 'given [=this=] and |made|', 'given |made|'],
    ['a method that returns failure', `is 7, then ${THROW}`, 'is 7, then return failure'],
  ])('%s is fixed', (_, right, wrong) => {
    const text = RIGHT.replaceAll(right, wrong);
    expect(text).not.toBe(RIGHT);
    expect(corrected(text, documentOf(text).findings)).toBe(RIGHT);
  });
});

test.each([
  ['{{ScanOptions/firstState}} fades', '{{ScanOptions/firstSate}} fades'],
  ['{{Edge/"wrap"}}', '{{Edge/"wrpa"}}'],
  ['an optional {{ScanOptions}}', 'an optional {{Options}}'],
  ['link-for="Net/scan(source, axis, options)"', 'link-for="Net/scan(source, options)"'],
  ['Edge edge = "hold"', 'Edge edge = "Hold"'],
  ['Edge edge', 'Egde edge'],
  ['same as=] {{source}}', 'same as=] {{sorce}}'],
])('in text, WebIDL and cells, %s is restored from %s', (right, wrong) => {
  const text = edited(right, wrong);
  expect(corrected(text, documentOf(text).findings)).toBe(DOCUMENT);
});

const JOIN = `op: join
inputs:
  first: {types: [float32, int32], ranks: 1 to N}
  second: {types: same as first, ranks: N}
attributes:
  mode: {type: [plain, fancy], default: plain}
outputs:
  output: {types: same as first, ranks: "max(first.rank, second.rank)"}
steps: |
  require mode == "plain" or first.rank > 1
  return tensor(first.type, broadcast(first.shape, second.shape))
`;

describe('in definitions', () => {
  test.each([
    ['attributes:', 'atributes:'],
    ['[float32,', '[flaot32,'],
    ['same as first, ranks: N', 'same as frist, ranks: N'],
    ['default: plain', 'default: Plain'],
    ['== "plain"', '== plain'],
    ['broadcast(', 'brodcast('],
    ['second.shape', 'second.shpae'],
    ['second.shape', 'secnd.shape'],
  ])('%s is restored from %s', (right, wrong) => {
    const text = edit(JOIN, right, wrong);
    expect(corrected(text, read(text).findings)).toBe(JOIN);
  });

  test('a data type of another width is only a suggestion', () => {
    const text = edit(JOIN, 'int32]', 'int33]');
    const { findings } = read(text);
    expect([corrected(text, findings), corrected(text, findings, 'suggestion')]).toEqual([text, JOIN]);
  });

  test.each([
    ['"max(first.rank, second.rank)"', 'same as first'],
    ['output: {types: same as first', 'output: {types: float32'],
  ])('the cell %s is suggested for %s, and is no fix', (right, wrong) => {
    const text = edit(JOIN, right, wrong);
    const { findings } = checkSpecification(read(text));
    expect([corrected(text, findings), corrected(text, findings, 'suggestion')]).toEqual([text, JOIN]);
  });
});

test("a cell that has drifted from the steps' list of types points at it, and is offered in the document's markup", () => {
  const [float, int] = ['float32', 'int32'].map((type) => `{{MLOperandDataType/"${type}"}}`);
  const text = proseDocument(
    `1. If « ${float} » does not [=list/contain=] |input|'s [=MLOperand/dataType=], then ${THROW}.\n${output('« 1 »')}`,
  );
  const found = checkSpecification(documentOf(text)).findings.filter(({ rule }) => rule === 'never-accepted');
  expect(found[0].related.map(({ message }) => message)).toContain('types in the steps');
  expect(corrected(text, found, 'suggestion')).toBe(edited(`${float}, ${int}`, float, text));
});
