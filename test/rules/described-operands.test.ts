import { expect, test } from 'vitest';
import { documentationFindings } from '../../src/rules/apply/descriptions.js';
import { read } from '../support/definitions.js';
import { proseDocument, readText } from '../support/prose.js';

const ids = (findings) => findings.flatMap(({ rule }) => (/^doc-(?:rank|type)$/.test(rule) ? rule : [])).sort();

function inDefinition(text, { cells = 'types: [float32, int32], ranks: 1 to 3', more = '' } = {}) {
  const spec = read(`op: fold
inputs:
  other: {types: [float32, int32], ranks: 1 to 3}
  input: {${cells}, description: ${JSON.stringify(text)}}
outputs:
  output: {types: float32, ranks: N}
steps: return tensor(float32, [])
${more}`);
  expect(spec.findings).toEqual([]);
  return ids(documentationFindings(spec));
}

function inDocument(text) {
  const marked = text.replace(/`(\w+\d)`/g, '{{MLOperandDataType/"$1"}}').replace('`other`', '{{FoldOptions/extra}}');
  const list = `<div dfn-for="MLGraphBuilder/fold(input, options)" dfn-type=argument>
    - <dfn>input</dfn>: an {{MLOperand}}. ${marked}
    - <dfn>options</dfn>: The options.
</div>`;
  const document = proseDocument('1. Return |input|.', list).replace(/same as \{\{input\}\}/, 'any');
  return ids(readText(document).spec.findings);
}

test.each([
  ['A 4-D tensor.', ['doc-rank']],
  ['4D image.', ['doc-rank']],
  ['A scalar.', ['doc-rank']],
  ['A four-dimensional tensor.', ['doc-rank']],
  ['An `int32` tensor.', ['doc-type']],
  ['The data. Its data type is `int32`.', ['doc-type']],
  ['An `int32` or `float32` tensor.', []],
  ['The data. It must have rank 4.', ['doc-rank']],
  ['A 4-dimensional tensor of `int32`.', ['doc-rank', 'doc-type']],
  ['Must be `float32`.', ['doc-type']],
  ['The indices. The values must be of type `int32`, and must be small.', ['doc-type']],
  ['Must have the same data type as `other`.', ['doc-type']],
  ['A mask with the same type as `other`.', ['doc-type']],
  ['Of the same rank as `other`.', ['doc-rank']],
  ['A 2-D tensor that must be `int32` or `float32`.', []],
  ['A 4-D or 3-D tensor.', []],
  ['A batch of 4-D points.', []],
  ['A scalar index removes the axis.', []],
  ['It has rank 0 or more.', []],
  ['Must be `int32` if `other` is.', []],
  ['Usually a tensor of `int32`.', []],
  ['The indices into a tensor of `int32`.', []],
  ['The data. The sum is `int32`.', []],
  ['The data. The output has rank 4.', []],
  ['Need not have the same type as `other`.', []],
  ['Has the same type as `other` or is `int32`.', []],
])('“%s” gets %j in a definition and in a document', (text, rules) => {
  expect([inDefinition(text), inDocument(text)]).toEqual([rules, rules]);
});

test.each([
  ['Has the same type as `other`.', { cells: 'types: same as other, ranks: 1' }, []],
  ['Has the same type as `output`.', { cells: 'types: float32, ranks: 1' }, []],
  ['Has the same rank as `other`.', { cells: 'types: any, ranks: other.rank' }, []],
  ['A 3-D tensor.', { cells: 'types: any, ranks: 2 or 4' }, ['doc-rank']],
  ['A **4-D** [tensor](https://example.com).', { cells: 'types: any, ranks: same as other' }, ['doc-rank']],
  ['A 4-D\\\ntensor.', {}, ['doc-rank']],
  ['<!-- optable-ignore doc-rank -->\n<!-- optable-ignore doc-type -->\n\nA 4-D tensor of `int32`.', {}, []],
  ['<!-- optable-ignore doc-type -->\n<!-- optable-ignore doc-copied -->\n\nA 4-D tensor.', {}, ['doc-rank']],
  ['A 4-D tensor. <!-- optable-ignore doc-rank -->', {}, []],
  ['A 4-D tensor.', { more: 'allow: {doc-rank: [input]}' }, []],
  ['Data.', { more: 'description: Folds. `input` must be 4-D. `other` must be `int32`.' }, ['doc-rank', 'doc-type']],
])('“%s” with %j gets %j', (text, options, rules) => {
  expect(inDefinition(text, options)).toEqual(rules);
});
