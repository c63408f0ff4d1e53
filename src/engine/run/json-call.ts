import { fromDouble, isNum, ratio } from '../../base/number.js';
import { didYouMean } from '../../base/wording.js';
import type { Call, Outcome } from '../../model/call.js';
import type { Operator, Specification } from '../../model/specification.js';
import { type Dimension, FAILURE, Tensor, type Value } from '../../model/value.js';

const MAX_NESTING = 8;

export function isRecord(json: unknown): json is Readonly<Record<string, unknown>> {
  return typeof json === 'object' && json !== null && !Array.isArray(json) && !isNum(json);
}

/** Whether the value is an array without holes. `map` and `every` would skip the hole in `[2,,3]`. */
function isWholeList(json: unknown): json is readonly unknown[] {
  return Array.isArray(json) && !json.includes(undefined);
}

/** Converts a number to its exact form. A caller that parsed the JSON text itself may pass an exact one. */
function readScalar(json: unknown): Value<Dimension> {
  if (typeof json === 'number') return fromDouble(json);
  if (typeof json === 'bigint') return ratio(json);
  return isNum(json) || typeof json === 'boolean' || typeof json === 'string' ? json : FAILURE;
}

/** Anything unusable, such as null, becomes FAILURE, so that `bindArguments` reports it with the expected kind. */
function readValue(json: unknown, depth: number): Value<Dimension> {
  if (isWholeList(json)) return depth < MAX_NESTING ? json.map((item) => readValue(item, depth + 1)) : FAILURE;
  if (!isRecord(json)) return readScalar(json);
  const { dataType, shape, value } = json;
  if (typeof dataType !== 'string' || !isWholeList(shape)) return FAILURE;
  const sizes = shape.map(readScalar);
  if (!sizes.every((size) => isNum(size) || typeof size === 'string')) return FAILURE;
  const elements = value === undefined || depth >= MAX_NESTING ? undefined : readValue(value, depth + 1);
  return new Tensor(dataType, sizes, { value: elements });
}

export type Invalid = Extract<Outcome, { kind: 'invalid' }>;

/** Reads a parsed `{"op", "args"}` line. */
export function readCall(spec: Specification, json: unknown): { operator: Operator; call: Call<Dimension> } | Invalid {
  if (!isRecord(json) || typeof json.op !== 'string' || !isRecord(json.args)) {
    return { kind: 'invalid', reason: 'a call is an object with a string "op" and an object "args"' };
  }
  const operator = spec.operators.get(json.op);
  if (!operator) {
    const hint = didYouMean(json.op, spec.operators.keys());
    return { kind: 'invalid', reason: `there is no operator \`${json.op}\`${hint && `.${hint}`}` };
  }
  const args = new Map<string, Value<Dimension>>();
  for (const [name, value] of Object.entries(json.args)) {
    if (value !== undefined) args.set(name, readValue(value, 0));
  }
  return { operator, call: { op: json.op, args } };
}
