import { sandbox } from '../../src/host/check-source.js';
import { checkText } from './every-way.js';

const THROW = '[=exception/throw=] a {{TypeError}}';
const TYPE = "|x|'s [=Value/dataType=]";
const SHAPE = "|x|'s [=Value/shape=]";
const result = (type, shape) => [
  `Let |made| be the result of [=creating a ValueDescriptor=] given ${type} and ${shape}.`,
  'Return the result of [=creating a Value=] given [=this=] and |made|.',
];

function section(name, parameters, rows, steps) {
  const names = parameters.map((parameter) => /(\w+)(?: = .*)?$/.exec(parameter)[1]);
  return `# ${name} # {#${name}}

<script type=idl>
partial interface Net { Value ${name}(${parameters.join(', ')}); };
</script>

<table id=limits-${name} link-for="Net/${name}(${names.join(', ')})">
  <tr><th>operand<th>allowed data types<th>allowed ranks
${rows.map((cells) => `  <tr>${cells.map((cell) => `<td>${cell}`).join('')}`).join('\n')}
</table>

<div algorithm>
The <dfn method for=Net>${name}(${names.map((each) => `|${each}|`).join(', ')})</dfn> method steps are:
${steps.map((step) => `    1. ${step}`).join('\n')}
</div>
`;
}

const ANY = ['{{x}}', 'any', 'N'];
const SAME = ['*output*', 'same as {{x}}', 'same as {{x}}'];

/** Operators with steps, and no code. `convert` is wrong, as it ignores its data type. */
export const OPERATORS = [
  `<script type=idl>
enum Kind { "float32", "int32" };
enum Layout { "rows", "columns" };
dictionary ValueDescriptor { required Kind type; required sequence<[EnforceRange] unsigned long> sizes; };
interface Value { readonly attribute Kind type; readonly attribute FrozenArray<unsigned long> dimensions; };
interface Device {};
interface Net {
  constructor(Device device);
  Value parameter(DOMString name, ValueDescriptor descriptor);
  Value constant(ValueDescriptor descriptor, ArrayBufferView buffer);
  Value constant(Kind kind, double value);
};
dictionary JoinOptions { Value extra; };
dictionary ScaleOptions { Value bias; double factor = 2; Layout layout = "rows"; sequence<unsigned long> axes; };
</script>
`,
  section(
    'join',
    ['Value x', 'Value y', 'optional JoinOptions options = {}'],
    [ANY, ['{{y}}', 'same as {{x}}', 'N'], ['{{JoinOptions/extra}}', 'any', 'N'], SAME],
    [`If |y|'s [=Value/dataType=] is not equal to ${TYPE}, then ${THROW}.`, ...result(TYPE, SHAPE)],
  ),
  section('vector', ['Value x'], [ANY, ['*output*', 'same as {{x}}', '1']], result(TYPE, '« 1 »')),
  section(
    'matrix',
    ['Value x'],
    [['{{x}}', 'any', '2'], SAME],
    [`If |x|'s [=Value/rank=] is not 2, then ${THROW}.`, ...result(TYPE, SHAPE)],
  ),
  section('convert', ['Value x', 'Kind kind'], [ANY, ['*output*', 'any', 'same as {{x}}']], result(TYPE, SHAPE)),
  section(
    'scale',
    ['Value x', 'optional ScaleOptions options = {}'],
    [ANY, ['{{ScaleOptions/bias}}', 'same as {{x}}', 'N'], SAME],
    [
      `If |options|.{{ScaleOptions/bias}} [=map/exists=] and its [=Value/dataType=] is not equal to ${TYPE}, then ${THROW}.`,
      ...result(TYPE, SHAPE),
    ],
  ),
].join('\n');

export const block = (code, sentence = 'This operation can be emulated as follows:') =>
  `\n${sentence}\n\n<pre highlight=js>\n${code}\n</pre>\n`;

/** A document in which `scale` has an emulation with this body. */
export const emulating = (body, sentence) =>
  OPERATORS + block(`function scale(builder, x, options) {\n${body}\n}`, sentence);

export const example = (code) => OPERATORS + block(code, 'For example:');

/** Gives the counts, and the findings about code. `at` is the text from a finding's place to the end of its line. */
export async function checkCode(text, options, workspace) {
  const { findings, code } = await checkText(text, workspace, { sandbox, ...options });
  const lines = text.split('\n');
  const inCode = findings.filter(({ rule }) => ['emulation', 'code-example', 'untested-emulation'].includes(rule));
  return { code, findings: inCode.map((each) => ({ ...each, at: lines[each.line - 1].slice(each.column - 1) })) };
}
