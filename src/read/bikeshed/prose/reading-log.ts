import type { Span } from '../../../base/source.js';
import { type Finding, newFinding, type Related } from '../../../findings/finding.js';
import { mergeFindings } from '../../../findings/merge.js';
import type { RuleId } from '../../../findings/registry.js';
import type { StepCounts } from '../../../model/specification.js';
import type { Recorded } from './facts.js';
import type { Definition } from './parse/find-definitions.js';

/** Something that the reader cannot read or resolve. */
export interface Problem extends Pick<Finding, 'fix' | 'suggestion'> {
  readonly rule: RuleId;
  readonly span: Span;
  readonly excerpt?: Span;
  readonly message: string;
  /**
   * Problems with the same cause are merged into one finding, at the first place. The default cause is the place
   * itself.
   */
  readonly cause?: string;
  /** This limits merging to problems that have the same cause inside this algorithm or sentence. */
  readonly within?: Span;
  readonly related?: readonly Related[];
}

export function unreadDefinitionMessage(name: string): string {
  return `The definition of “${name}” could not be read, so the operators that depend on it are not fully checked.`;
}

export function unreadProblem({ names, span }: Definition): Problem {
  return { rule: 'unread-step', span, message: unreadDefinitionMessage(names[0]) };
}

/**
 * A step that several operators share gets the last of its statuses in this list, so it is ignored only if all ignore
 * it.
 */
const STATUSES = ['ignored', 'read', 'unread'] as const;
type Status = (typeof STATUSES)[number];

/**
 * Collects the facts, the problems and the status of each step. It keeps offsets only inside spans, so that the cache
 * can shift them after an edit.
 */
export class ReadingLog {
  readonly facts: Recorded[] = [];
  readonly problems: (Problem & { readonly ops: readonly string[] })[] = [];
  readonly steps: { readonly span: Span; readonly status: Status }[] = [];

  report(problem: Problem, op?: string, reached = true): void {
    this.problems.push({ ...problem, ops: op !== undefined && reached ? [op] : [] });
  }

  count(span: Span, status: Status): void {
    this.steps.push({ span, status });
  }
}

/** A shared algorithm reports its problems once for each operator, so equal findings are merged here. */
export function findingsIn(logs: readonly ReadingLog[]): Finding[] {
  const problems = logs.flatMap((log) => log.problems);
  return mergeFindings(
    problems.map(({ rule, span, message, cause, within, ...details }) => {
      const named = within ? `${within.start} ${cause}` : cause;
      return newFinding(rule, span, message, { ...details, cause: named ?? `${span.start} ${span.end}` });
    }),
  );
}

export function stepsIn(logs: readonly ReadingLog[]): StepCounts {
  const byStart = new Map<number, number>();
  for (const { steps } of logs) {
    for (const { span, status } of steps) {
      byStart.set(span.start, Math.max(byStart.get(span.start) ?? 0, STATUSES.indexOf(status)));
    }
  }
  const counted = (wanted: Status): number => [...byStart.values()].filter((at) => STATUSES[at] === wanted).length;
  return { total: byStart.size, read: byStart.size - counted('unread'), ignored: counted('ignored') };
}
