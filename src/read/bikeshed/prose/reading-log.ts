import type { Span } from '../../../base/source.js';
import type { Finding, Related } from '../../../findings/finding.js';
import { newFinding } from '../../../findings/finding.js';
import { mergeFindings } from '../../../findings/merge.js';
import type { RuleId } from '../../../findings/registry/index.js';
import type { StepCounts } from '../../../model/specification.js';
import type { Recorded } from './facts.js';
import type { Definition } from './parse/find-definitions.js';

/** Something that the reader cannot read or resolve. */
export interface Problem extends Pick<Finding, 'fix' | 'suggestion'> {
  readonly rule: RuleId;
  readonly span: Span;
  readonly excerpt?: Span;
  readonly message: string;
  /** Problems with one cause become one finding, at the first place. By default the cause is the place itself. */
  readonly cause?: string;
  readonly related?: readonly Related[];
}

export function unreadProblem({ names, span }: Definition): Problem {
  const message = `The definition of “${names[0]}” could not be read, so the operators that depend on it are not fully checked.`;
  return { rule: 'unread-step', span, message };
}

/** In rising order: a step is ignored only if it is so for every operator. */
const STATUSES = ['ignored', 'read', 'unread'] as const;
export type Status = (typeof STATUSES)[number];

/** What was met, what could not be read, and how many steps were. Operators share algorithms, so their findings are merged. */
export class ReadingLog {
  readonly facts: Recorded[] = [];
  private readonly reported: Finding[] = [];
  private readonly statuses = new Map<number, Status>();

  report({ rule, span, message, cause, ...details }: Problem, op?: string, reached = true): void {
    const ops = op !== undefined && reached ? [op] : [];
    this.reported.push(
      newFinding(rule, span, message, { ...details, ops, cause: cause ?? `${span.start} ${span.end}` }),
    );
  }

  count({ start }: Span, status: Status): void {
    const known = this.statuses.get(start) ?? 'ignored';
    this.statuses.set(start, STATUSES.indexOf(status) > STATUSES.indexOf(known) ? status : known);
  }

  get steps(): StepCounts {
    const statuses = [...this.statuses.values()];
    const counted = (wanted: Status): number => statuses.filter((status) => status === wanted).length;
    return { total: statuses.length, read: statuses.length - counted('unread'), ignored: counted('ignored') };
  }

  /** How many problems were reported, before any are merged. */
  get problems(): number {
    return this.reported.length;
  }

  get findings(): Finding[] {
    return mergeFindings(this.reported);
  }
}
