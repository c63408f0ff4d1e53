import type { Span } from '../../../base/source.js';
import type { Finding, Related } from '../../../findings/finding.js';
import type { StepCounts } from '../../../model/specification.js';

const SEVERITIES = {
  'unknown-name': 'error',
  'wrong-arguments': 'error',
  'step-fault': 'error',
  signature: 'error',
  'table-structure': 'error',
  'unused-variable': 'warning',
  'overwritten-option': 'warning',
  'unread-step': 'warning',
} as const;

export interface Remark {
  readonly rule: keyof typeof SEVERITIES;
  readonly span: Span;
  readonly message: string;
  /** Remarks with one cause become one finding, at the first place. By default the cause is the place itself. */
  readonly cause?: string;
  readonly related?: readonly Related[];
}

interface Entry {
  readonly remark: Remark;
  readonly places: Map<number, Span>;
  /** For each operator whose algorithms hold the place, whether it can get there. */
  readonly ops: Map<string, boolean>;
}

/** In rising order: a step is ignored only if it is so for every operator. */
const STATUSES = ['ignored', 'read', 'unread'] as const;
export type Status = (typeof STATUSES)[number];

/** Gathers what is found for each operator, and merges it, since operators share algorithms. */
export class Ledger {
  private readonly entries = new Map<string, Entry>();
  private readonly statuses = new Map<number, Status>();

  report(remark: Remark, op?: string, reached = true): void {
    const key = `${remark.rule} ${remark.cause ?? `${remark.span.start} ${remark.span.end}`}`;
    const entry = this.entries.get(key) ?? { remark, places: new Map(), ops: new Map() };
    this.entries.set(key, entry);
    if (remark.span.start !== entry.remark.span.start) entry.places.set(remark.span.start, remark.span);
    if (op !== undefined) entry.ops.set(op, reached || entry.ops.get(op) === true);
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

  get findings(): Finding[] {
    const findings = [...this.entries.values()].map(({ remark, places, ops }): Finding => {
      const { rule, span, message } = remark;
      const again = [...places.values()].map((place) => ({ span: place, message: 'also here' }));
      const related = [...(remark.related ?? []), ...again];
      const reaching = [...ops].filter(([, reached]) => reached).map(([op]) => op);
      return { rule, severity: SEVERITIES[rule], message, span, ops: reaching, ...(related.length > 0 && { related }) };
    });
    return findings.sort((a, b) => a.span.start - b.span.start);
  }
}
