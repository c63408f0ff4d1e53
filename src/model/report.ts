import type { OperatorCounts, OperatorStatus } from '../base/public-data.js';
import type { Finding } from '../findings/finding.js';
import { RULES } from '../findings/registry/index.js';
import type { Specification, StepCounts } from './specification.js';

/** A pass covers every call within these, whatever its dimension sizes and numeric attributes. */
export interface Bounds {
  readonly rank: number;
  readonly listLength: number;
  readonly variadicOperands: number;
  /** Higher counts that a search past the bounds lets a variadic input have too. */
  readonly moreOperands?: readonly number[];
  readonly outputs: number;
}

export const DEFAULT_MAX_RANK = 6;
/** The highest rank bound that may be asked for. */
export const RANK_BOUND_LIMIT = 32;

/** A list may hold two items for each dimension, as paddings do. */
export function boundsFor(rank: number): Bounds {
  const listLength = 2 * Math.max(rank, DEFAULT_MAX_RANK);
  return { rank, listLength, variadicOperands: 4, outputs: listLength };
}

export function describeBounds({ rank, listLength, variadicOperands, outputs }: Bounds): string {
  return (
    `ranks to ${rank}, lists to ${listLength} items, ${variadicOperands} variadic operands and ${outputs} outputs, ` +
    'with any dimension sizes and attribute values'
  );
}

/** What a pass for all ranks covers. */
export const ALL_RANKS = 'any ranks, list lengths, counts of operands, dimension sizes and attribute values';

export interface Report {
  /** In order of file and position. */
  readonly findings: readonly Finding[];
  /** Those that were checked, in the specification's order. */
  readonly operators: readonly OperatorStatus[];
  /** Those with a step that was not read or a claim that was not settled, also where they failed anyway. */
  readonly incomplete: ReadonlySet<string>;
  readonly bounds: Bounds;
  /** Two sets of steps were compared, which is always within the bounds. */
  readonly compared?: boolean;
  readonly steps: StepCounts;
}

export function countVerdicts({ operators }: Pick<Report, 'operators'>): OperatorCounts {
  const counts = { total: operators.length, passed: 0, failed: 0, undecided: 0, unread: 0 };
  for (const { verdict } of operators) counts[verdict]++;
  return counts;
}

export function countAllRanks({ operators }: Pick<Report, 'operators'>): number {
  return operators.filter(({ ranks }) => ranks === 'all').length;
}

/** A report, after any baseline. */
export interface Checked {
  readonly spec: Specification;
  /** With every finding, so that a baseline never turns a verdict into a pass. */
  readonly report: Report;
  /** Those that count: the report's without the baseline's, and then one for each stale entry. */
  readonly findings: readonly Finding[];
  /** How many findings the baseline excused. */
  readonly baselined: number;
  /** The files and folders in the source that were not read, for their names. Absent where there are none. */
  readonly skipped?: readonly string[];
}

/** Whether a finding keeps `render` and `sync` from writing. A document's own errors don't: they are why one syncs. */
export function stopsWriting(spec: Specification, { rule, span, loadFailure, inDocument }: Finding): boolean {
  const inDefinitions = spec.kind === 'definitions' && span.file !== spec.linked?.file && !inDocument;
  return Boolean(loadFailure || (inDefinitions && RULES[rule].stopsWriting));
}
