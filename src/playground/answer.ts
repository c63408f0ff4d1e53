import { textOf } from '../base/source.js';
import type { NamedOutcome } from '../model/call.js';
import type { PortableSpecification } from '../model/portable.js';
import { printConditions } from '../model/print.js';
import { formatOutputs } from '../model/value.js';
import { inferText } from '../workspace/infer.js';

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
  const outcome = inferText(spec, typed);
  const { kind } = outcome;
  if (kind === 'accepted') {
    const provided = printConditions(outcome.provided ?? []);
    return { kind, text: `Gives ${formatOutputs(outcome.outputs)}${provided && ` provided ${provided}`}` };
  }
  if (kind === 'invalid') {
    const { reason, at } = outcome;
    if (!at) return { kind, text: sentence(reason) };
    return { kind, text: reason, quote: typed.trim() && typed, mistake: { start: at.start, end: at.end } };
  }
  const text = sentence(`${OPENINGS[kind]}: ${outcome.reason}`);
  return { kind, text, quote: outcome.span && textOf(outcome.span) };
}
