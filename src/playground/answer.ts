import { textOf } from '../base/source.js';
import { NamedCall } from '../engine/named/run-named.js';
import { runCall } from '../engine/run/run-call.js';
import { parseCall } from '../language/parse-call.js';
import { asAnswer, isConcrete, type NamedOutcome } from '../model/call.js';
import type { PortableSpecification } from '../model/portable.js';
import { printConditions } from '../model/print.js';
import type { Operator } from '../model/specification.js';
import { formatOutputs } from '../model/value.js';

export interface Answer {
  readonly kind: NamedOutcome['kind'];
  readonly text: string;
  /** The source text of the step that decided the answer, or the user's call if that could not be parsed. */
  readonly quote?: string;
  /** The range in `quote` that holds the error, for a call that could not be parsed. */
  readonly mistake?: { readonly start: number; readonly end: number };
}

const OPENINGS = { rejected: 'Rejected', fault: 'The steps break', undecided: 'Undecided' };

const sentence = (text: string): string => (/[.?]$/.test(text) ? text : `${text}.`);

export function answer(spec: PortableSpecification, typed: string): Answer {
  const { call, error } = parseCall(typed, spec);
  if (error) {
    const { start, end } = error.span;
    return { kind: 'invalid', text: error.message, quote: typed.trim() && typed, mistake: { start, end } };
  }
  const operator = spec.operators.get(call.op) as Operator;
  const outcome = isConcrete(call)
    ? asAnswer(runCall(spec, operator, call))
    : new NamedCall(spec, operator, call).run();
  const { kind } = outcome;
  if (kind === 'accepted') {
    const provided = printConditions(outcome.provided ?? []);
    return { kind, text: `Gives ${formatOutputs(outcome.outputs)}${provided && ` provided ${provided}`}` };
  }
  if (kind === 'invalid') return { kind, text: sentence(outcome.reason) };
  const text = sentence(`${OPENINGS[kind]}: ${outcome.reason}`);
  return { kind, text, quote: outcome.span && textOf(outcome.span) };
}
