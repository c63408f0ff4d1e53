import type { Span } from '../../../base/source.js';
import { DEFINITIONS } from '../../../english/recommended.js';
import { type Finding, newFinding } from '../../../findings/finding.js';
import { mergeFindings } from '../../../findings/merge.js';
import type { RuleId } from '../../../findings/registry.js';
import type { StepCounts } from '../../../model/specification.js';
import type { Recorded } from './facts.js';
import type { Definition } from './parse/find-definitions.js';

/** Something that the reader cannot read or resolve. */
export interface Problem extends Pick<Finding, 'span' | 'excerpt' | 'message' | 'related' | 'fix' | 'suggestion'> {
  readonly rule: RuleId;
  /** Problems with the same cause are merged into a finding at the first place. The default cause is the place. */
  readonly cause?: string;
  /** This limits merging to problems that have the same cause inside this algorithm or sentence. */
  readonly within?: Span;
}

export function unreadDefinitionMessage({ names, form }: Pick<Definition, 'names' | 'form'>, reason?: string): string {
  const found = `The definition of “${names[0]}” could not be read, so the operators that depend on it are not fully checked.`;
  const example = `A definition that is read: “${DEFINITIONS[form === 'method' ? 'steps' : form]}”`;
  return [found, reason, example].filter(Boolean).join(' ');
}

type Status = 'ignored' | 'read' | 'unread';

/**
 * Collects the facts, the problems and the status of each step. It keeps offsets only inside spans, so that the cache
 * can shift them after an edit.
 */
export class ReadingLog {
  readonly facts: Recorded[] = [];
  readonly problems: (Problem & { readonly ops: readonly string[] })[] = [];
  readonly steps: { readonly span: Span; readonly status: Status }[] = [];

  report(problem: Problem, op: string, reached = true): void {
    this.problems.push({ ...problem, ops: reached ? [op] : [] });
  }
}

/** A shared algorithm reports its problems once for each operator, so equal findings are merged here. */
export function findingsIn(logs: readonly ReadingLog[]): Finding[] {
  const problems = logs.flatMap((log) => log.problems);
  const findings = problems.map(({ rule, span, message, cause, within, ...details }) => {
    const named = within ? `${within.start} ${cause}` : cause;
    return newFinding(rule, span, message, { ...details, cause: named ?? `${span.start} ${span.end}` });
  });
  return mergeFindings(findings);
}

/** A step that several operators share is unread if any of them cannot read it, and ignored only if all ignore it. */
export function stepsIn(logs: readonly ReadingLog[]): StepCounts {
  const steps = logs.flatMap((log) => log.steps);
  const having = (...statuses: Status[]): number =>
    new Set(steps.filter(({ status }) => statuses.includes(status)).map(({ span }) => span.start)).size;
  const total = having('ignored', 'read', 'unread');
  return { total, read: total - having('unread'), ignored: total - having('read', 'unread') };
}
