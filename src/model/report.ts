import type { CheckResult, OperatorCounts, OperatorStatus } from '../base/public-data.js';
import type { Finding } from '../findings/finding.js';
import { RULES } from '../findings/registry.js';
import type { Specification } from './specification.js';

/** The limits of a bounded proof. It covers every call within them, with any dimension sizes and numeric attributes. */
export type Bounds = CheckResult['bounds'] & {
  /** Further operand counts, above `variadicOperands`, to try for a variadic input when searching beyond the bounds. */
  readonly moreOperands?: readonly number[];
};

export const DEFAULT_MAX_RANK = 6;
/** The highest rank bound that may be asked for. */
export const RANK_BOUND_LIMIT = 32;

export const isRankBound = (value: unknown): boolean =>
  Number.isInteger(value) && Number(value) >= 0 && Number(value) <= RANK_BOUND_LIMIT;

/** Derives the bounds from a rank. Lists may be twice as long, because padding has two items for each dimension. */
export function boundsFor(rank: number): Bounds {
  const listLength = 2 * Math.max(rank, DEFAULT_MAX_RANK);
  return { rank, listLength, variadicOperands: 4, outputs: listLength };
}

export function describeBounds({ rank, listLength, variadicOperands, outputs }: Bounds): string {
  const counts = `lists to ${listLength} items, ${variadicOperands} variadic operands and ${outputs} outputs`;
  return `ranks to ${rank}, ${counts}, with any dimension sizes and attribute values`;
}

/** Says in words what a pass for all ranks covers. */
export const ALL_RANKS = 'any ranks, list lengths, counts of operands, dimension sizes and attribute values';

export interface Report extends Pick<CheckResult, 'steps' | 'code'> {
  /** The findings, sorted by file and position. */
  readonly findings: readonly Finding[];
  /** The operators that were checked, in the specification's order. */
  readonly operators: readonly OperatorStatus[];
  /** The operators that have an unread step or an undecided claim, including those that failed for another reason. */
  readonly incomplete: ReadonlySet<string>;
  readonly bounds: Bounds;
  /** Set if two versions of an operator's steps were compared. That covers only the calls within `bounds`. */
  readonly compared?: boolean;
}

export function countVerdicts({ operators }: Pick<Report, 'operators'>): OperatorCounts {
  const counts = { total: operators.length, passed: 0, failed: 0, undecided: 0, unread: 0 };
  for (const { verdict } of operators) counts[verdict]++;
  return counts;
}

export function countAllRanks({ operators }: Pick<Report, 'operators'>): number {
  return operators.filter(({ ranks }) => ranks === 'all').length;
}

/** A report after the baseline, if any, has been applied. */
export interface Checked extends Pick<CheckResult, 'baselined' | 'skipped'> {
  readonly spec: Specification;
  /** The full report. It ignores the baseline, so that a baseline never turns a verdict into a pass. */
  readonly report: Report;
  /** The findings to show: those that the baseline does not excuse, then one for each stale baseline entry. */
  readonly findings: readonly Finding[];
}

/**
 * Whether a finding stops `render` and `sync` from writing. An error in a linked document does not, since `sync` is how
 * such errors get fixed.
 */
export function stopsWriting(spec: Specification, { rule, span, loadFailure, inDocument }: Finding): boolean {
  const inDefinitions = spec.kind === 'definitions' && span.file !== spec.linked?.file && !inDocument;
  return Boolean(loadFailure || (inDefinitions && RULES[rule].stopsWriting));
}
