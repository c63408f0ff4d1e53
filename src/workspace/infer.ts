import type { Answer } from '../base/public-data.js';
import type { Span } from '../base/source.js';
import { answerJson } from '../engine/run/json-call.js';
import { runCall, type TraceEntry } from '../engine/run/run-call.js';
import { MAX_LINE_LENGTH, parseExactJson } from '../language/json-line.js';
import { parseCall } from '../language/parse-call.js';
import { type Outcome, outcomeToJson } from '../model/call.js';
import type { Operator, Specification } from '../model/specification.js';

export type { TraceEntry };

/** An operator whose definition has errors exists, so a call to it is a fault of the source and not of the call. */
function unreadable(spec: Specification, op: unknown): Outcome | undefined {
  const finding = typeof op === 'string' ? spec.operators.get(op)?.broken : undefined;
  return finding && { kind: 'fault', reason: `${op} could not be read. ${finding.message}`, span: finding.span };
}

/** Answers a call given as `{op, args}`. */
export function inferData(spec: Specification, call: unknown): Outcome {
  return unreadable(spec, (call as { op?: unknown } | null | undefined)?.op) ?? answerJson(spec, call);
}

export function inferLine(spec: Specification, line: string): Answer {
  if (line.length > MAX_LINE_LENGTH) return { invalid: `the line is past the limit of ${MAX_LINE_LENGTH} characters` };
  let json: unknown;
  try {
    json = parseExactJson(line);
  } catch (error) {
    return { invalid: error instanceof SyntaxError ? 'the line is not JSON' : 'the line is nested too deeply' };
  }
  return outcomeToJson(inferData(spec, json));
}

/** The name that a call in call notation starts with. */
export function operatorNameIn(call: string): string | undefined {
  return /^\s*(\w+)/.exec(call)?.[1];
}

/** Where a call's text can't be read, `at` is the place in it. */
export type TextOutcome = Outcome & { readonly at?: Span };

/** Answers a call in call notation, and adds each step taken to `trace`. */
export function inferText(spec: Specification, text: string, trace?: TraceEntry[]): TextOutcome {
  const broken = unreadable(spec, operatorNameIn(text));
  if (broken) return broken;
  const { call, error } = parseCall(text, spec.operators, spec);
  if (error) return { kind: 'invalid', reason: error.message, at: error.span };
  return runCall(spec, spec.operators.get(call.op) as Operator, call, trace);
}
