import type { Span } from '../base/source.js';
import type { Call } from '../model/call.js';

export type Severity = 'error' | 'warning' | 'hint';

export interface Related {
  readonly span: Span;
  /** A short label, such as `steps` or `first defined here`. */
  readonly message: string;
}

export interface Finding {
  /** One of the ids in docs/rules.md. */
  readonly rule: string;
  readonly severity: Severity;
  /** Plain sentences: what was found, what was expected, and what to do. Holds no line number, as baselines keep it. */
  readonly message: string;
  readonly span: Span;
  /** Every operator that this one cause affects. Empty where it concerns none in particular. */
  readonly ops: readonly string[];
  readonly operand?: string;
  readonly call?: Call;
  /** The call in call notation, with what it gives. */
  readonly callText?: string;
  /** The nearest cause first. */
  readonly related?: readonly Related[];
}

/** Thrown where work can't go on past a fault in a source file. */
export class FindingError extends Error {
  constructor(readonly finding: Finding) {
    super(finding.message);
  }
}
