import type { Span } from '../../base/source.js';
import { type Bounds, boundsFor, DEFAULT_MAX_RANK, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import { sourceOf } from '../../model/table.js';
import { inputCells } from '../run/cells.js';
import { all, implies } from '../solver/logic.js';
import { TRUE } from '../solver/term.js';
import { allowsArgument } from '../symbolic/cells.js';
import { Executor } from '../symbolic/executor.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import { isCall } from './call-finder.js';
import { exploreCalls } from './calls.js';
import { Gaps } from './gaps.js';
import { HEADROOM, isOfKind, type WantedCall, type Witnesses } from './witnesses.js';

/** Calls that the table allows, and that are all rejected. */
export interface Refusal extends WantedCall {
  /** Requirements that reject them. */
  readonly rejectedAt: readonly Span[];
}

const STEPS_PER_RETRY = 4_000_000;

interface RetryResult {
  readonly rejectedAt: Set<Span>;
  /** Some such call breaks the steps, or may reach an unread one. That is reported in its own right. */
  explained: boolean;
  complete: boolean;
}

/** Follows only the calls of one wanted kind, and lets their other operands have much higher ranks. */
function retryAtHigherRank(
  universe: Universe,
  operator: Runnable,
  bounds: Bounds,
  witnesses: Witnesses,
  wanted: WantedCall,
): RetryResult {
  const rank =
    Math.max(bounds.rank, DEFAULT_MAX_RANK, wanted.column === 'ranks' ? 2 * (wanted.value as number) : 0) + HEADROOM;
  const { name: op, parameters, table, span } = operator;
  const space = { universe, op, parameters, bounds: boundsFor(Math.min(rank, RANK_BOUND_LIMIT)) };
  const result: RetryResult = { rejectedAt: new Set(), explained: false, complete: false };
  const gaps = new Gaps();
  const isDone = (): boolean => result.explained || !witnesses.missing.includes(wanted);
  witnesses.doubtful.delete(wanted);
  const gap = exploreCalls(space, { steps: STEPS_PER_RETRY, isDone }, (calls) => {
    const { path, unknowns, finder } = calls;
    const args = unknowns.bind(parameters);
    const context = calls.watchedBy({
      ...gaps.monitor(calls),
      require: (condition, at) => {
        const rejectsAll = !path.retracing && finder.any(() => implies(path.reaches(), condition)) === 'impossible';
        if (rejectsAll && isCall(finder.any(() => TRUE))) result.rejectedAt.add(at);
        return condition;
      },
      fault: (fault) => {
        result.explained ||= isCall(finder.any(() => fault));
      },
    });
    path.assume(isOfKind(unknowns, wanted));
    if (table && !operator.algorithm.cellsRejectFirst) {
      const scope = new Executor(context, operator, args);
      path.assume(all(inputCells(table).map(([row, column]) => allowsArgument(row, column, scope))));
    }
    runOperator(context, operator, args);
    witnesses.seek(finder, [wanted]);
  });
  gaps.add(gap, span);
  result.explained ||= gaps.unread !== undefined;
  result.complete = gaps.all.length === 0 && !witnesses.doubtful.has(wanted) && rank <= RANK_BOUND_LIMIT;
  return result;
}

/** If every call with an input is rejected, report that alone, and not each of its types and ranks too. */
function followsFrom(operator: Runnable, wanted: WantedCall, other: WantedCall): boolean {
  const { row, column } = wanted;
  if (other.attribute) return false;
  if (!other.row || !other.column) return !other.row || other.row === row;
  const source = operator.table && row && column && sourceOf(operator.table, row, column);
  return source === other.row && column === other.column && wanted.value === other.value;
}

/** Decides the wanted calls for which no path within the bounds had an accepted one. */
export function refusalsOf(
  universe: Universe,
  operator: Runnable,
  bounds: Bounds,
  witnesses: Witnesses,
  gaps: Gaps,
): Refusal[] {
  const breadth = ({ row, column, attribute }: WantedCall): number =>
    column && row ? 2 + Number(row[column].kind === 'same') : Number(!!(row ?? attribute));
  const refusals: Refusal[] = [];
  const decided: WantedCall[] = [];
  for (const wanted of witnesses.missing.toSorted((a, b) => breadth(a) - breadth(b))) {
    if (!witnesses.missing.includes(wanted) || decided.some((other) => followsFrom(operator, wanted, other))) continue;
    const claimable = wanted.column !== 'ranks' || (wanted.value as number) <= bounds.rank - HEADROOM;
    const refuted = claimable && !witnesses.doubtful.has(wanted);
    const { rejectedAt, explained, complete } = retryAtHigherRank(universe, operator, bounds, witnesses, wanted);
    if (!witnesses.missing.includes(wanted)) continue;
    decided.push(wanted);
    if (explained) continue;
    if (complete || refuted) refusals.push({ ...wanted, rejectedAt: [...rejectedAt] });
    else {
      const cell = wanted.column && wanted.row?.[wanted.column];
      gaps.add(
        'no accepted call was found for all that the table allows',
        (cell ?? wanted.row ?? wanted.attribute ?? operator).span,
      );
    }
  }
  return refusals;
}
