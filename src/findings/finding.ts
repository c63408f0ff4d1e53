import type { CallData, Severity, Verdict } from '../base/public-data.js';
import type { Span } from '../base/source.js';
import type { Fix } from './fix.js';
import { RULES, type RuleId } from './registry/index.js';

export interface Related {
  readonly span: Span;
  /** A short label, such as `steps` or `first defined here`. */
  readonly message: string;
}

export interface Finding {
  readonly rule: RuleId;
  readonly severity: Severity;
  /** Plain sentences: what was found, what was expected, and what to do. Holds no line number, as baselines keep it. */
  readonly message: string;
  readonly span: Span;
  /** The text that a baseline knows it by, where `span` is only a part of that. */
  readonly excerpt?: Span;
  /**
   * What is wrong, for a baseline, in words that no choice of call changes. An entry also excuses a fault that lists
   * fewer of its names in backticks. `faultOf` has the default.
   */
  readonly fault?: string;
  /** The other places that take part in the fault. */
  readonly sites?: readonly Span[];
  /** Every operator that this one cause affects. Empty where it concerns none in particular. */
  readonly ops: readonly string[];
  readonly operand?: string;
  readonly call?: CallData<number | bigint>;
  /** The call in call notation, with what it gives. */
  readonly callText?: string;
  /** The nearest cause first. */
  readonly related?: readonly Related[];
  /** Its one evident correction, which `check --fix` makes. */
  readonly fix?: Fix;
  /** A correction that the editor must choose, as there are others. */
  readonly suggestion?: Fix;
  /** Findings of one rule and file that have the same cause are merged, wherever they stand. */
  readonly cause?: string;
  /** It concerns the text around a table and its steps, and so changes no verdict. */
  readonly inText?: boolean;
  /** The fault is in a linked document's prose, although it may show at a definition. */
  readonly inDocument?: boolean;
  /** It kept a part of the source from being read. No baseline excuses that, as tables would go missing. */
  readonly loadFailure?: boolean;
}

export type Details = Partial<Omit<Finding, 'rule' | 'severity' | 'message' | 'span'>>;

/** Takes each finding as it is made. Whoever reads the file adds the operators that they affect. */
export type Problems = Finding[];

export function newFinding(rule: RuleId, span: Span, message: string, details: Details = {}): Finding {
  return { rule, severity: RULES[rule].severity, message, span, ops: [], ...details };
}

/** A message's first sentence says what was found, and the rest is advice. One with a call tells of that call alone. */
export function faultOf({ fault, callText, message }: Finding): string {
  return fault ?? (callText ? '' : (message.split(/(?<=\.) (?=[A-Z])/)[0] ?? ''));
}

export function asInText(finding: Finding): Finding {
  return { ...finding, inText: true };
}

export function isError({ severity }: Finding): boolean {
  return severity === 'error';
}

export function failsRun({ rule, severity }: Finding, strict = false): boolean {
  return severity === 'error' || (strict && severity === 'warning' && !RULES[rule].passesStrict);
}

/** Whether it says that an operator was not fully checked. */
export function leavesOpen({ rule, ops }: Finding): boolean {
  const { verdict } = RULES[rule];
  return ops.length > 0 && (verdict === 'undecided' || verdict === 'unread');
}

const WORST_FIRST = ['failed', 'unread', 'undecided'] as const;

/** The verdict on an operator that has these findings. */
export function verdictFrom(findings: readonly Finding[]): Verdict {
  const effects = findings.map(({ rule, inText }) => (inText ? undefined : RULES[rule].verdict));
  return WORST_FIRST.find((verdict) => effects.includes(verdict)) ?? 'passed';
}

/** Thrown where work can't go on past a fault in a source file. */
export class FindingError extends Error {
  constructor(readonly finding: Finding) {
    super(finding.message);
  }
}
