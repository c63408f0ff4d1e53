// Reads a call, from JSON or from call notation, and answers it.
import { isRecord, parseExactJson } from '../base/exact-json.js';
import { fromDouble, isNum, ratio } from '../base/number.js';
import { didYouMean } from '../base/wording.js';
import { NamedCall } from '../engine/named/run-named.js';
import type { TraceEntry } from '../engine/run/machine.js';
import { runCall } from '../engine/run/run-call.js';
import { dimensionNameProblem, MAX_LINE_LENGTH } from '../language/limits.js';
import { parseCall } from '../language/parse-call.js';
import { asAnswer, type Call, isConcrete, type NamedOutcome, type Outcome, tensorsIn } from '../model/call.js';
import type { Operator, Specification } from '../model/specification.js';
import { type Dimension, FAILURE, Tensor, type Value } from '../model/value.js';

type Invalid = Extract<Outcome, { kind: 'invalid' }>;

const MAX_NESTING = 8;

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
  const given = Object.entries(json.args).filter(([, value]) => value !== undefined);
  const args = new Map<string, Value<Dimension>>(given.map(([name, value]) => [name, readValue(value, 0)]));
  return { operator, call: { op: json.op, args } };
}

/** A call to an operator whose definition has errors is answered with a fault, as the call itself may well be valid. */
function unreadable({ name, broken }: Partial<Operator> = {}): Outcome | undefined {
  return broken && { kind: 'fault', reason: `${name} could not be read. ${broken.message}`, span: broken.span };
}

function answer(spec: Specification, operator: Operator, call: Call<Dimension>, trace?: TraceEntry[]): NamedOutcome {
  if (isConcrete(call)) return asAnswer(runCall(spec, operator, call, { trace }));
  if (trace) return { kind: 'invalid', reason: '--trace shows values, so write a number for each named dimension.' };
  for (const [argument, value] of call.args) {
    for (const size of tensorsIn(value).flatMap(({ shape }) => shape)) {
      const problem = typeof size === 'string' && dimensionNameProblem(size, spec.dataTypes);
      if (problem)
        return { kind: 'invalid', reason: `the dimension ${JSON.stringify(size)} of \`${argument}\` ${problem}` };
    }
  }
  return new NamedCall(spec, operator, call).run();
}

/** Answers a call given as `{op, args}`. */
export function inferData(spec: Specification, json: unknown): NamedOutcome {
  const read = readCall(spec, json);
  return 'reason' in read ? read : (unreadable(read.operator) ?? answer(spec, read.operator, read.call));
}

/** Parses one line of JSON Lines, and gives it to `answer`. */
export function withJsonLine<Answer>(line: string, answer: (json: unknown) => Answer): Answer | Invalid {
  if (line.length > MAX_LINE_LENGTH)
    return { kind: 'invalid', reason: `the line is past the limit of ${MAX_LINE_LENGTH} characters` };
  let json: unknown;
  try {
    json = parseExactJson(line);
  } catch (error) {
    const reason = error instanceof SyntaxError ? 'the line is not JSON' : 'the line is nested too deeply';
    return { kind: 'invalid', reason };
  }
  return answer(json);
}

/** Returns the operator name at the start of a call such as `relu(float32[2])`. */
export function operatorNameIn(call: string): string {
  return /^\s*(\w+)/.exec(call)?.[1] ?? '';
}

/** Answers a call in call notation, and adds each step taken to `trace`. */
export function inferText(spec: Specification, text: string, trace?: TraceEntry[]): NamedOutcome {
  const broken = unreadable(spec.operators.get(operatorNameIn(text)));
  if (broken) return broken;
  const { call, error } = parseCall(text, spec);
  if (error) return { kind: 'invalid', reason: error.message, at: error.span };
  return answer(spec, spec.operators.get(call.op) as Operator, call, trace);
}
