import { parseExactJson } from '../base/exact-json.js';
import { runNamed } from '../engine/named/run-named.js';
import { type Invalid, readCall } from '../engine/run/json-call.js';
import type { TraceEntry } from '../engine/run/machine.js';
import { runCall } from '../engine/run/run-call.js';
import { dimensionNameProblem, MAX_LINE_LENGTH } from '../language/limits.js';
import { parseCall } from '../language/parse-call.js';
import { asAnswer, type Call, isConcrete, type NamedOutcome, type Outcome, tensorsIn } from '../model/call.js';
import type { PortableSpecification } from '../model/portable.js';
import type { Operator, Specification, Universe } from '../model/specification.js';
import type { Dimension } from '../model/value.js';

/** A call to an operator whose definition has errors is answered with a fault, as the call itself may well be valid. */
function unreadable({ name, broken }: Partial<Operator> = {}): Outcome | undefined {
  return broken && { kind: 'fault', reason: `${name} could not be read. ${broken.message}`, span: broken.span };
}

function answer(spec: Universe, operator: Operator, call: Call<Dimension>, trace?: TraceEntry[]): NamedOutcome {
  if (isConcrete(call)) return asAnswer(runCall(spec, operator, call, { trace }));
  if (trace) return { kind: 'invalid', reason: '--trace shows values, so write a number for each named dimension.' };
  for (const [argument, value] of call.args) {
    for (const size of tensorsIn(value).flatMap(({ shape }) => shape)) {
      const problem = typeof size === 'string' && dimensionNameProblem(size, spec.dataTypes);
      if (problem)
        return { kind: 'invalid', reason: `the dimension ${JSON.stringify(size)} of \`${argument}\` ${problem}` };
    }
  }
  return runNamed(spec, operator, call);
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
export function inferText(spec: PortableSpecification, text: string, trace?: TraceEntry[]): NamedOutcome {
  const broken = unreadable(spec.operators.get(operatorNameIn(text)));
  if (broken) return broken;
  const { call, error } = parseCall(text, spec.operators, spec);
  if (error) return { kind: 'invalid', reason: error.message, at: error.span };
  return answer(spec, spec.operators.get(call.op) as Operator, call, trace);
}
