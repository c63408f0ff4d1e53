import { describe, expect, test } from 'vitest';
import { splice } from '../../src/base/source.js';
import { savedFix } from '../../src/findings/fix.js';
import { readDocument } from '../../src/workspace/document.js';
import { checkSpecification } from '../support/check.js';
import { edit, read } from '../support/definitions.js';
import { DOCUMENT, edited } from '../support/document.js';
import { option, output, proseDocument, THROW } from '../support/prose.js';

/** The text after each correction of one kind. */
function corrected(text, findings, kind = 'fix') {
  const edits = findings.flatMap((finding) => (finding[kind] && savedFix(finding[kind])?.edits) ?? []);
  return splice(
    text,
    edits.toSorted((a, b) => a.span.start - b.span.start),
  );
}

/** The texts after the fixes and after the suggestions. */
const bothOf = (text, { findings }) => [corrected(text, findings), corrected(text, findings, 'suggestion')];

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
    ['a variable in another case', "|inputShape|'s", "|inputshape|'s"],
    ['an option in another case', 'FoldOptions/side', 'FoldOptions/Side'],
    ["another dictionary's option", 'FoldOptions/axis}} is', 'SpinOptions/axis}} is'],
    ['an enum value in another case', 'Side/"middle"', 'Side/"Middle"'],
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

  test.each([
    ['a plural', "|inputShape|'s", "|inputShapes|'s"],
    ['words in another order', "|inputShape|'s", "|shapeInput|'s"],
    ['a misspelt variable', "|inputShape|'s", "|inputShap|'s"],
    ['a misspelt option', 'FoldOptions/side', 'FoldOptions/sied'],
    ['a misspelt enum value', 'Side/"middle"', 'Side/"midle"'],
    ["another operator's table", '(#limits-fold)', '(#limits-spin)'],
  ])('%s gets only a suggestion', (_, right, wrong) => {
    const text = RIGHT.replaceAll(right, wrong);
    expect(bothOf(text, documentOf(text))).toEqual([text, RIGHT]);
  });

  test('an option is only suggested where a variable may be meant', () => {
    const text = RIGHT.replace('1. Let |inputShape|', '1. Let |Axis| be 1.\n$&').replace(option('axis'), '|axis|');
    const [fixed, suggested] = bothOf(text, documentOf(text));
    expect([fixed, suggested]).toEqual([text, text.replace('|axis|', option('axis'))]);
  });

  test('no fix drops a comment', () => {
    const wrong = '[=list/Append=] « 1, 2 » <!-- rows first --> to |inputShape|';
    const text = RIGHT.replace('[=list/Extend=] |inputShape| with « 1, 2 »', wrong);
    const document = documentOf(text);
    expect(document.findings.map(({ rule }) => rule)).toContain('step-fault');
    expect(bothOf(text, document)).toEqual([text, text]);
  });
});

test.each([
  ['{{ScanOptions/firstState}} fades', '{{ScanOptions/firstSate}} fades'],
  ['{{Edge/"wrap"}}', '{{Edge/"wrpa"}}'],
  ['an optional {{ScanOptions}}', 'an optional {{Edge}}'],
  ['link-for="Net/scan(source, axis, options)"', 'link-for="Net/scan(source, axes, options)"'],
  ['Edge edge', 'Egde edge'],
  ['same as=] {{source}}', 'same as=] {{sorce}}'],
])('in text, WebIDL and cells, %s is only suggested for %s', (right, wrong) => {
  const text = edited(right, wrong);
  expect(bothOf(text, documentOf(text))).toEqual([text, DOCUMENT]);
});

test('a link that is fixed keeps its text', () => {
  const text = edited('<td>{{ScanOptions/firstState}}', '<td>{{Options/firstState|firstState}}');
  expect(corrected(text, documentOf(text).findings)).toContain('<td>{{ScanOptions/firstState|firstState}}');
});

test.each([
  ['an optional {{ScanOptions}}', 'an optional {{Options}}'],
  ['link-for="Net/scan(source, axis, options)"', 'link-for="Net/scan(source, options)"'],
  ['Edge edge = "hold"', 'Edge edge = "Hold"'],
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
    ['attributes:', 'Attributes:'],
    ['[float32,', '[Float32,'],
    ['default: plain', 'default: Plain'],
    ['== "plain"', '== plain'],
    ['second.shape', 'Second.shape'],
  ])('%s is restored from %s', (right, wrong) => {
    const text = edit(JOIN, right, wrong);
    expect(corrected(text, read(text).findings)).toBe(JOIN);
  });

  test.each([
    ['attributes:', 'atributes:'],
    ['[float32,', '[bfloat32,'],
    ['int32]', 'uint32]'],
    ['same as first, ranks: N', 'same as frist, ranks: N'],
    ['broadcast(', 'brodcast('],
    ['second.shape', 'second.shpae'],
    ['second.shape', 'secondB.shape'],
  ])('%s is only suggested for %s', (right, wrong) => {
    const text = edit(JOIN, right, wrong);
    expect(bothOf(text, read(text))).toEqual([text, JOIN]);
  });

  test('letter case decides nothing between two names', () => {
    const text = edit(
      JOIN,
      '  return tensor(first.type',
      '  let ab = first\n  let aB = ab\n  let _c = aB\n  return tensor(AB.type',
    );
    const { findings } = read(text);
    expect(findings.map(({ fix, suggestion }) => [fix, suggestion?.title])).toContainEqual([undefined, 'Write `ab`']);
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

describe("with another operator's dictionary", () => {
  const TWO = edited('dictionary Range', 'dictionary MixOptions { Edge edge; };\ndictionary Range').replaceAll(
    'optional Options options',
    'optional MixOptions options',
  );
  const RIGHT = edited('an optional {{Options}}', 'an optional {{MixOptions}}', TWO);
  const sentence = (owner) => `What happens at the end of the input is up to {{${owner}/edge}}.`;
  const withTexts = (mix, scan) => edited('One side.', mix, edited('How far to look back.', scan, RIGHT));

  test('a link is only suggested, as it may be a cross-reference', () => {
    const text = withTexts('One side.', sentence('MixOptions'));
    expect(bothOf(text, documentOf(text))).toEqual([text, withTexts('One side.', sentence('ScanOptions'))]);
  });

  test("a link is fixed in a sentence that was copied from that operator's section", () => {
    const text = withTexts(sentence('MixOptions'), sentence('MixOptions'));
    expect(corrected(text, documentOf(text).findings)).toBe(withTexts(sentence('MixOptions'), sentence('ScanOptions')));
  });

  test("an argument's type is fixed unless the rest of the section speaks of that dictionary", () => {
    const text = edited('an optional {{ScanOptions}}', 'an optional {{MixOptions}}', RIGHT);
    expect(corrected(text, documentOf(text).findings)).toBe(RIGHT);
    const wrongIdl = edited('optional ScanOptions options', 'optional MixOptions options', RIGHT);
    expect(corrected(wrongIdl, documentOf(wrongIdl).findings)).toBe(wrongIdl);
  });
});
