import { expect } from 'vitest';
import { positionOf, textOf } from '../../src/base/source.js';
import { runCall } from '../../src/engine/run/run-call.js';
import { compileExpression } from '../../src/language/compile.js';
import { parseCall } from '../../src/language/parse-call.js';
import { parseSyntax } from '../../src/language/syntax.js';
import { UNKNOWN } from '../../src/model/types.js';
import { formatValue } from '../../src/model/value.js';
import { readDefinitions } from '../../src/workspace/definitions.js';

export const CONFIG = 'format: 1\ndataTypes: [float32, float16, int32]\n';

export const TABLE = `op: mix
summary: Mixes two tensors.
inputs:
  a:
    types: [float32, int32]
    ranks: 1 to N
  b:
    types: same as a
    ranks: N
attributes:
  axis:
    type: uint
    default: 0
outputs:
  output:
    types: same as a
    ranks: max(a.rank, b.rank)
steps: |
  require axis < a.rank else "no such axis"
  return tensor(a.type, broadcast(a.shape, b.shape))
examples:
  - call: mix(float32[2,1], float32[3])
    gives: float32[2,3]
`;

/** Replaces a piece of text that must be there. */
export function edit(text, from, to) {
  expect(text).toContain(from);
  return text.replace(from, () => to);
}

export function read(tables, config = CONFIG, options = {}) {
  const files = [tables].flat().map((text, index) => ({ path: `ops/${index}.yaml`, text }));
  return readDefinitions({ path: 'optable.yaml', text: config }, files, options);
}

/** Each finding as [rule, the text that it points at, message]. */
export const found = ({ findings }) => findings.map(({ rule, span, message }) => [rule, textOf(span), message]);

export const places = ({ findings }) => findings.map(({ rule, span }) => ({ rule, ...positionOf(span) }));

/** An operator `f` with one argument of each kind, and these steps. */
export function withSteps(steps, functions = {}) {
  const block = (text, indent) => text.replace(/^/gm, ' '.repeat(indent));
  const shared = Object.entries(functions).map(
    ([name, [parameters, body]]) => `  ${name}:\n    parameters: [${parameters}]\n    steps: |\n${block(body, 6)}\n`,
  );
  const table = `op: f
inputs:
  x: {types: any, ranks: N}
  bias: {types: any, ranks: N, optional: true}
attributes:
  axis: {type: uint, default: 0}
  layout: {type: [nchw, nhwc], default: nchw}
  parts: {type: uint or list of uint, default: 2}
outputs:
  outputs: {types: any, ranks: N, variadic: true}
steps: |
${block(steps, 2)}
`;
  return read(table, `${CONFIG}functions:\n${shared.join('')}`);
}

/** A call's outputs, or its kind of failure with the reason. */
export function answer(spec, text) {
  const { call, error } = parseCall(text, spec);
  expect(error?.message).toBeUndefined();
  const outcome = runCall(spec, spec.operators.get(call.op), call);
  if (outcome.kind !== 'accepted') return `${outcome.kind}: ${outcome.reason}`;
  return outcome.outputs.map((output) => formatValue(output)).join(', ');
}

/** A part of the model as plain data, with no positions. */
export function withoutSpans(value) {
  const plain = (key, item) => {
    if (/span$|^style$/i.test(key) || item === undefined) return undefined;
    if (typeof item === 'bigint') return String(item);
    return item instanceof Map ? [...item] : item;
  };
  return JSON.parse(JSON.stringify(value, plain));
}

/** Parses an expression of any type. */
export function parseExpression(source, scope, problems) {
  const syntax = parseSyntax('LoneExpression', source, 'step-syntax', problems);
  return syntax && compileExpression(syntax, UNKNOWN, scope, problems);
}
