import { textOf } from '../base/source.js';
import { runCall } from '../engine/run/run-call.js';
import { parseCall } from '../language/parse-call.js';
import type { Outcome } from '../model/call.js';
import type { Runnable } from '../model/portable.js';
import type { Operator } from '../model/specification.js';
import { formatOutputs } from '../model/value.js';

export interface Answer {
  readonly kind: Outcome['kind'];
  readonly text: string;
  /** The step that decided, or the call with a mark under its mistake. */
  readonly quote?: string;
}

const sentence = (text: string): string => (/[.?]$/.test(text) ? text : `${text}.`);

export function answer(spec: Runnable, typed: string): Answer {
  const { call, error } = parseCall(typed, spec.operators, spec);
  if (error) {
    const { start, end } = error.span;
    const mark = ' '.repeat(start) + '^'.repeat(Math.max(1, end - start));
    return { kind: 'invalid', text: error.message, quote: typed.trim() && `${typed}\n${mark}` };
  }
  const outcome = runCall(spec, spec.operators.get(call.op) as Operator, call);
  const { kind } = outcome;
  if (kind === 'accepted') return { kind, text: `Gives ${formatOutputs(outcome.outputs)}` };
  if (kind === 'invalid') return { kind, text: sentence(outcome.reason) };
  const text = sentence(`${kind === 'rejected' ? 'Rejected' : 'The steps break'}: ${outcome.reason}`);
  return { kind, text, quote: outcome.span && textOf(outcome.span) };
}
