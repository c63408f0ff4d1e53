import { parseExactJson } from '../base/exact-json.js';
import type { Span } from '../base/source.js';
import { answerJson, type Invalid, type Postponed } from '../engine/run/json-call.js';
import type { TraceEntry } from '../engine/run/machine.js';
import { runCall } from '../engine/run/run-call.js';
import { dimensionNameProblem, MAX_LINE_LENGTH } from '../language/limits.js';
import { parseCall } from '../language/parse-call.js';
import { asAnswer, isConcrete, type NamedOutcome, type Outcome, tensorsIn } from '../model/call.js';
import type { Operator, Specification } from '../model/specification.js';

export type { Postponed, TraceEntry };

/** A call to an operator whose definition has errors is answered with a fault, as the call itself may well be valid. */
function unreadable(spec: Specification, op: unknown): Outcome | undefined {
  const finding = typeof op === 'string' ? spec.operators.get(op)?.broken : undefined;
  return finding && { kind: 'fault', reason: `${op} could not be read. ${finding.message}`, span: finding.span };
}

function badName({ dataTypes }: Specification, { call }: Postponed): Outcome | undefined {
  for (const [argument, value] of call.args) {
    for (const size of tensorsIn(value).flatMap(({ shape }) => shape)) {
      const problem = typeof size === 'string' && dimensionNameProblem(size, dataTypes);
      if (problem)
        return { kind: 'invalid', reason: `the dimension ${JSON.stringify(size)} of \`${argument}\` ${problem}` };
    }
  }
  return undefined;
}

/** Answers a call given as `{op, args}`. */
export function inferData(spec: Specification, call: unknown): NamedOutcome | Postponed {
  const answer = unreadable(spec, (call as { op?: unknown } | null | undefined)?.op) ?? answerJson(spec, call);
  return answer.kind === 'named' ? (badName(spec, answer) ?? answer) : asAnswer(answer);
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

export function inferLine(spec: Specification, line: string): NamedOutcome | Postponed {
  return withJsonLine(line, (json) => inferData(spec, json));
}

/** Returns the operator name at the start of a call such as `relu(float32[2])`. */
export function operatorNameIn(call: string): string | undefined {
  return /^\s*(\w+)/.exec(call)?.[1];
}

/** If the call's text has an error, `at` is the position of the error in that text. */
type TextOutcome = NamedOutcome & { readonly at?: Span };

/** Answers a call in call notation, and adds each step taken to `trace`. */
export function inferText(spec: Specification, text: string, trace?: TraceEntry[]): TextOutcome | Postponed {
  const broken = unreadable(spec, operatorNameIn(text));
  if (broken) return broken;
  const { call, error } = parseCall(text, spec.operators, spec);
  if (error) return { kind: 'invalid', reason: error.message, at: error.span };
  const operator = spec.operators.get(call.op) as Operator;
  return isConcrete(call) ? asAnswer(runCall(spec, operator, call, { trace })) : { kind: 'named', operator, call };
}
