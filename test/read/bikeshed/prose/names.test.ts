import { expect, test } from 'vitest';
import { output, proseDocument, readText, THROW } from '../../../support/prose.js';

const DECLARATIONS = `<script type=idl>
dictionary MLOperandDescriptor { required MLOperandDataType dataType; required sequence<unsigned long> shape; };
typedef (bigint or unrestricted double) MLNumber;
</script>
<dl dfn-type=attribute dfn-for="MLOperand">
  : <dfn>\\[[descriptor]]</dfn> of type {{MLOperandDescriptor}}
  :: Its data type and shape.
</dl>
`;

const DOCUMENT = proseDocument(
  `1. If |input|.{{MLOperand/[[descriptor]]}}.{{MLOperandDescriptor/shape}} is empty, then ${THROW}.
1. Let {{MLNumber}} |n| be |input|'s [=MLOperand/rank=].
1. Let {{MLOperand}} |spare| be the result of [=copying an MLOperand=] given |input|.
${output('« |n| »')}`,
  DECLARATIONS,
);

test.each([
  ['nothing', /^/, ''],
  ['every prefix', /ML/g, 'Zed'],
  ['every prefix, by nothing', /ML/g, ''],
  ['the tensor', /\bMLOperand\b/g, 'Value'],
  ['the descriptor', /MLOperandDescriptor/g, 'Layout_2'],
  ['the builder', /MLGraphBuilder/g, 'List'],
  ['a slot', /\[\[descriptor/g, '[[layout'],
  ["the descriptor's shape", /(?<=long> |Descriptor\/)shape/g, 'extents'],
])('a document reads the same after renaming %s', (_, pattern, name) => {
  const { findings, fold } = readText(DOCUMENT.replace(pattern, name));
  expect([findings, fold(), fold('int32[]')]).toEqual([['unused-variable fold |spare|'], 'float32[3]', 'rejected']);
});
