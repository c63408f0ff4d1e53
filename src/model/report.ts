import type { Finding } from '../findings/finding.js';
import type { StepCounts } from './specification.js';

export type Verdict = 'passed' | 'failed' | 'undecided' | 'unread';

/** A pass covers every call within these, whatever its dimension sizes and numeric attributes. */
export interface Bounds {
  readonly rank: number;
  readonly listLength: number;
  readonly variadicOperands: number;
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

export interface Report {
  /** In order of file and position. */
  readonly findings: readonly Finding[];
  /** The operators that were checked, in the specification's order. */
  readonly ops: readonly string[];
  readonly bounds: Bounds;
  readonly steps: StepCounts;
}

export function verdictOf(op: string, findings: readonly Finding[]): Verdict {
  const own = findings.filter(({ ops }) => ops.includes(op));
  if (own.some(({ severity }) => severity === 'error')) return 'failed';
  if (own.some(({ rule }) => rule === 'unread-step')) return 'unread';
  return own.some(({ rule }) => rule === 'undecided') ? 'undecided' : 'passed';
}
