import type { FindingData, Verdict } from '../base/public-data.js';
import type { Span, Word } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import { type Correction, respelling } from './fix.js';
import { RULES, type RuleId } from './registry.js';

export interface Related {
  readonly span: Span;
  /** The label that is shown beside the place, such as `steps` or `first defined here`. */
  readonly message: string;
}

export interface Finding extends Correction, Pick<FindingData, 'severity' | 'operand' | 'call'> {
  readonly rule: RuleId;
  /**
   * The message says what was found, what was expected, and what to do. Baselines store it, so it has no line number.
   */
  readonly message: string;
  readonly span: Span;
  /** A baseline identifies the finding by the source text here. The default is the text at `span`. */
  readonly excerpt?: Span;
  /**
   * Describes the fault for a baseline, independently of the counterexample that was chosen. A baseline entry also
   * suppresses a fault that has only some of its names in backticks. If this is absent, `faultOf` derives it.
   */
  readonly fault?: string;
  /** The other places that contribute to the fault, such as the step that builds a wrong output. */
  readonly sites?: readonly Span[];
  /** The operators that the fault affects. The list is empty if it concerns no particular operator. */
  readonly ops: readonly string[];
  /** The counterexample `call` as text, with its result, such as `f(int32[2]) gives int32[]`. */
  readonly callText?: string;
  /** Other places to show with the finding, starting with the most direct cause. */
  readonly related?: readonly Related[];
  /** Findings with the same rule, file and `cause` are merged, even if they are at different places. */
  readonly cause?: string;
  /** The finding is about descriptive text and not a table or steps, so it changes no verdict. */
  readonly inText?: boolean;
  /** The fault is in a linked document's prose, although the finding may point into a YAML definition. */
  readonly inDocument?: boolean;
  /** The fault kept a part of the source from being read. A baseline can't suppress it, or tables would go missing. */
  readonly loadFailure?: boolean;
}

export type Details = Partial<Omit<Finding, 'rule' | 'severity' | 'message' | 'span'>>;

/** Parsers push their findings to this list. The caller that reads the whole file fills in their `ops`. */
export type Problems = Finding[];

export function newFinding(rule: RuleId, span: Span, message: string, details: Details = {}): Finding {
  return { rule, severity: RULES[rule].severity, message, span, ops: [], ...details };
}

/** Adds a finding. It returns undefined, so that a reader can report a fault and give up in one statement. */
export function addProblem(problems: Problems, ...finding: Parameters<typeof newFinding>): undefined {
  problems.push(newFinding(...finding));
}

/** Reports an unknown name. It offers the nearest of the `known` names, or gives `hint` if none is near. */
export function addUnknown(problems: Problems, word: Word, problem: string, known: readonly string[], hint = ''): void {
  const message = problem + (didYouMean(word.text, known) || hint);
  addProblem(problems, 'unknown-name', word.span, message, respelling(word.span, word.text, known));
}

/**
 * Returns the description by which a baseline matches a finding. By default that is the message's first sentence, as
 * the rest is advice. A message about a counterexample changes with the call that was chosen, so it is not used.
 */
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

/** Whether the finding says that an operator was not fully checked. */
export function leavesOpen({ rule, ops }: Finding): boolean {
  const { verdict } = RULES[rule];
  return ops.length > 0 && (verdict === 'undecided' || verdict === 'unread');
}

const WORST_FIRST = ['failed', 'unread', 'undecided'] as const;

export function verdictFrom(findings: readonly Finding[]): Verdict {
  const effects = findings.map(({ rule, inText }) => (inText ? undefined : RULES[rule].verdict));
  return WORST_FIRST.find((verdict) => effects.includes(verdict)) ?? 'passed';
}

/** This error is thrown when a fault in a source file makes it impossible to go on. */
export class FindingError extends Error {
  constructor(readonly finding: Finding) {
    super(finding.message);
  }
}

/** Returns the result of `action`. If that throws a `FindingError`, it adds the finding to `problems` instead. */
export function reporting<Result>(problems: Problems, action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof FindingError)) throw error;
    return void problems.push(error.finding);
  }
}
