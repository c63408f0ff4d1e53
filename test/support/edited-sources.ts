// A small document with every kind of part that an edit can touch, and a folder that is linked to it.
import { algorithm, method, THROW } from './prose.js';

const SHAPE = "|input|'s [=MLOperand/shape=]";

const section = (op, rank, steps) => `# ${op} # {#${op}}

<script type=idl>
dictionary ${op}Options : BaseOptions { unsigned long axis = 0; };
partial interface MLGraphBuilder {
  MLOperand ${op}(MLOperand input, optional ${op}Options options = {});
};
</script>

<table id=limits-${op} link-for="MLGraphBuilder/${op}(input, options)">
  <tr><th>operand<th>allowed data types<th>allowed ranks
  <tr><td>{{input}}<td>any<td>1 to N
  <tr><td>*output*<td>same as {{input}}<td>${rank}
</table>

${method(
  op,
  `1. If |options|.{{${op}Options/axis}} is greater than or equal to |input|'s [=MLOperand/rank=], then [REFUSE].
${steps}
1. Let |desc| be the result of [=creating an MLOperandDescriptor=] given |input|'s [=MLOperand/dataType=] and |sizes|.
1. Let |output| be the result of [=creating an MLOperand=] given [=this=] and |desc|.
1. Let |operator| be an [=operator=] for the "${op}" operation, given |options|.
1. Set |output|.{{MLOperand/[[operator]]}} to |operator|.
1. Set |operator|'s [=operator/input=] to |input|.
1. Set |operator|'s [=operator/output=] to |output|.
1. Return |output|.`,
)}`;

const STRETCHED = `1. Let |sizes| be the result of [=adding a dimension=] given ${SHAPE}.`;

export const INCLUDED = algorithm(
  'To <dfn lt="adding a dimension">add a dimension</dfn> given a [=/list=] |shape|, run these steps:',
  `1. Let |longer| be a [=list/clone=] of |shape|.
1. [=list/Append=] 1 to |longer|.
1. Return |longer|.`,
);

export const DOCUMENT = `<pre class=metadata>
Title: Edits
Text Macro: REFUSE ${THROW}
</pre>

Some text stands before the operators.

<script type=idl>
enum MLOperandDataType { "float32", "int32" };
interface MLOperand { readonly attribute MLOperandDataType dataType; };
dictionary BaseOptions { USVString label = ""; };
interface MLGraphBuilder {};
</script>

An {{MLOperand}}'s <dfn for=MLOperand>rank</dfn> is its [=MLOperand/shape=]'s [=list/size=].

A <dfn>valid dimension</dfn> is an integer greater than zero and in the range of {{long}}.

<pre class=include>
path: parts/shared.bs
</pre>

${section('lift', '2 to N', STRETCHED)}
${section('raise', '2 to N', STRETCHED)}
${section('keep', 'same as {{input}}', `1. Let |sizes| be ${SHAPE}.`)}`;

export const DOCUMENT_FILES = { 'index.bs': DOCUMENT, 'parts/shared.bs': INCLUDED };

const definition = (op, ranks, gives, steps = '') => `op: ${op}
summary: Does what ${op} does to \`input\`.
inputs:
  input: {types: any, ranks: 1 to N}
attributes:
  axis: {type: uint, default: 0}
outputs:
  output: {types: same as input, ranks: ${ranks}}
examples:
  - {call: "${op}(int32[2])", gives: "${gives}"}
${steps}`;

const CONFIG = `format: 1
dataTypes: [float32, int32]
idPrefix: limits-
functions:
  longer:
    parameters: [shape]
    steps: |
      let ones = [1 for one in range(1)]
      return concat(shape, ones)
`;

const LIFT = definition(
  'lift',
  '2 to N',
  'int32[2,1]',
  `steps: |
  require axis < input.rank else "axis is too large"
  let sizes = longer(input.shape)
  return tensor(input.type, sizes)
`,
);

const KEEP_STEPS = 'steps: |\n  require axis < input.rank\n  return input\n';

export const FOLDER_FILES = {
  'spec/optable.yaml': CONFIG,
  'spec/ops/lift.yaml': LIFT,
  'spec/ops/keep.yaml': definition('keep', 'same as input', 'int32[2]', KEEP_STEPS),
};

/** `lift` has steps in both, `keep` takes the document's, and `raise` has no definition. */
export const LINKED_FILES = {
  ...DOCUMENT_FILES,
  'spec/optable.yaml': `${CONFIG}document: ../index.bs\n`,
  'spec/ops/lift.yaml': LIFT,
  'spec/ops/keep.yaml': definition('keep', 'same as input', 'int32[2]'),
};
