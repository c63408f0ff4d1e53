import { positionOf, textOf } from '../../src/base/source.js';
import { runCall } from '../../src/engine/run/run-call.js';
import { parseCall } from '../../src/language/parse-call.js';
import { formatValue } from '../../src/model/value.js';
import { readDocument } from '../../src/workspace/document.js';

export const THROW = '[=exception/throw=] a {{TypeError}}';
export const option = (name) => `|options|.{{FoldOptions/${name}}}`;
export const output = (shape, type = "|input|'s [=MLOperand/dataType=]") =>
  `1. Let |made| be the result of [=creating an MLOperandDescriptor=] given ${type} and ${shape}.
1. Return the result of [=creating an MLOperand=] given [=this=] and |made|.`;

const indent = (steps) => steps.replace(/^(?=.)/gm, '    ');

export const algorithm = (header, steps) =>
  `<details open algorithm>\n  <summary>\n    ${header}\n  </summary>\n${indent(steps)}\n</details>\n`;

export const method = (name, steps, parameters = '|input|, |options|') =>
  algorithm(`The <dfn method for=MLGraphBuilder>${name}(${parameters})</dfn> method steps are:`, steps);

const table = (name, rows) => `<table id=limits-${name} link-for="MLGraphBuilder/${name}(input, options)">
  <tr><th>operand<th>allowed data types<th>allowed ranks
${rows.map((cells) => `  <tr>${cells.map((cell) => `<td>${cell}`).join('')}`).join('\n')}
</table>`;

const FLOAT = '{{MLOperandDataType/"float32"}}';

/** Two operators. `fold` has the given steps, and `spin` returns its input unless `more` gives it steps. */
export function proseDocument(steps, more = '') {
  return `# Folding # {#folding}

<script type=idl>
enum MLOperandDataType { "float32", "int32", "uint8" };
enum Side { "left", "right", "middle" };
interface MLOperand { readonly attribute MLOperandDataType dataType; };
dictionary BaseOptions { USVString label = ""; };
dictionary SpinOptions : BaseOptions { unsigned long axis = 0; unsigned long turns = 1; };
dictionary FoldOptions : BaseOptions {
  MLOperand extra;
  unsigned long axis = 0;
  double scale = 1;
  boolean flag = false;
  Side side = "left";
  MLOperandDataType type = "float32";
  sequence<unsigned long> sizes;
  (unsigned long or sequence<unsigned long>) cut = 1;
};
interface MLGraphBuilder {
  MLOperand fold(MLOperand input, optional FoldOptions options = {});
};
</script>

${table('fold', [
  ['{{input}}', `${FLOAT}, {{MLOperandDataType/"int32"}}`, '1 to 3'],
  ['{{FoldOptions/extra}}', 'same as {{input}}', '1'],
  ['*output*', FLOAT, '0 to 2'],
])}

${steps === undefined ? '' : method('fold', steps)}
${more}
# Spinning # {#spinning}

<script type=idl>
partial interface MLGraphBuilder {
  MLOperand spin(MLOperand input, optional SpinOptions options = {});
};
</script>

${table('spin', [
  ['{{input}}', 'any', 'N'],
  ['*output*', 'same as {{input}}', 'N'],
])}

${more.includes('>spin(') ? '' : method('spin', '1. Return |input|.')}`;
}

export function readText(text) {
  const spec = readDocument({ path: 'index.bs', text });
  const outcomeOf = (call) => {
    const parsed = parseCall(call, spec);
    if (parsed.error) throw new Error(parsed.error.message);
    return runCall(spec, spec.operators.get(parsed.call.op), parsed.call);
  };
  const answer = (call) => {
    const outcome = outcomeOf(call);
    if (outcome.kind === 'accepted') return outcome.outputs.map((tensor) => formatValue(tensor)).join(', ');
    return outcome.unread ? 'unread' : outcome.kind;
  };
  return {
    spec,
    outcomeOf,
    answer,
    /** Takes the options, and the input if it is not `float32[2,3,4]`. */
    fold: (args = '') =>
      answer(`fold(${/^\w+\[/.test(args) ? args : ['float32[2,3,4]', args].filter(Boolean).join(', ')})`),
    /** Each as its rule, its operators and the text that it points at. */
    findings: spec.findings.map(({ rule, ops, span }) => `${rule} ${ops} ${textOf(span)}`),
    lineOf: (span) => text.split(/\r?\n/)[positionOf(span).line - 1].trim(),
  };
}

export const readSteps = (steps, more) => readText(proseDocument(steps, more));
