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
import { grants, HEADROOM, type Wish, type Witnesses } from './witnesses.js';

/** Calls that the table allows, and that are all rejected. */
export interface Refusal extends Wish {
  /** Requirements that reject them. */
  readonly rejectedAt: readonly Span[];
}

const STEPS_PER_WISH = 4_000_000;

interface Retrial {
  readonly rejectedAt: Set<Span>;
  /** Some such call breaks the steps, or may reach an unread one. That is reported in its own right. */
  explained: boolean;
  complete: boolean;
}

/** Follows just the calls that grant one wish, with room for much higher ranks beside it. */
function retry(universe: Universe, operator: Runnable, bounds: Bounds, witnesses: Witnesses, wish: Wish): Retrial {
  const rank =
    Math.max(bounds.rank, DEFAULT_MAX_RANK, wish.column === 'ranks' ? 2 * (wish.value as number) : 0) + HEADROOM;
  const { name: op, parameters, table, span } = operator;
  const space = { universe, op, parameters, bounds: boundsFor(Math.min(rank, RANK_BOUND_LIMIT)) };
  const retrial: Retrial = { rejectedAt: new Set(), explained: false, complete: false };
  const gaps = new Gaps();
  const isDone = (): boolean => retrial.explained || !witnesses.wishes.includes(wish);
  witnesses.doubtful.delete(wish);
  const gap = exploreCalls(space, { steps: STEPS_PER_WISH, isDone }, (calls) => {
    const { path, unknowns, finder } = calls;
    const args = unknowns.bind(parameters);
    const context = calls.watchedBy({
      ...gaps.monitor(calls),
      require: (condition, at) => {
        const rejectsAll = !path.retracing && finder.any(() => implies(path.reaches(), condition)) === 'impossible';
        if (rejectsAll && isCall(finder.any(() => TRUE))) retrial.rejectedAt.add(at);
        return condition;
      },
      fault: (fault) => {
        retrial.explained ||= isCall(finder.any(() => fault));
      },
    });
    path.assume(grants(unknowns, wish));
    if (table && operator.algorithm.form === 'prose') {
      const scope = new Executor(context, operator, args);
      path.assume(all(inputCells(table).map(([row, column]) => allowsArgument(row, column, scope))));
    }
    gaps.accepted(runOperator(context, operator, args).outputs.length);
    witnesses.seek(finder, [wish]);
  });
  gaps.add(gap, span);
  retrial.explained ||= gaps.unread;
  retrial.complete = gaps.all.length === 0 && !witnesses.doubtful.has(wish) && rank <= RANK_BOUND_LIMIT;
  return retrial;
}

/** A wish whose failure follows from that of another has the same cause. */
function followsFrom(operator: Runnable, wish: Wish, other: Wish): boolean {
  const { row, column } = wish;
  if (!other.row || !other.column) return !other.row || other.row === row;
  const source = operator.table && row && column && sourceOf(operator.table, row, column);
  return source === other.row && column === other.column && wish.value === other.value;
}

/** Decides the wishes that are left after every path within the bounds has been followed. */
export function refusalsOf(
  universe: Universe,
  operator: Runnable,
  bounds: Bounds,
  witnesses: Witnesses,
  gaps: Gaps,
): Refusal[] {
  const breadth = ({ row, column }: Wish): number =>
    column && row ? 2 + Number(row[column].kind === 'same') : Number(!!row);
  const refusals: Refusal[] = [];
  const decided: Wish[] = [];
  for (const wish of witnesses.wishes.toSorted((a, b) => breadth(a) - breadth(b))) {
    if (!witnesses.wishes.includes(wish) || decided.some((other) => followsFrom(operator, wish, other))) continue;
    const claimable = wish.column !== 'ranks' || (wish.value as number) <= bounds.rank - HEADROOM;
    const refuted = claimable && !witnesses.doubtful.has(wish);
    const { rejectedAt, explained, complete } = retry(universe, operator, bounds, witnesses, wish);
    if (!witnesses.wishes.includes(wish)) continue;
    decided.push(wish);
    if (explained) continue;
    if (complete || refuted) refusals.push({ ...wish, rejectedAt: [...rejectedAt] });
    else {
      const cell = wish.column && wish.row?.[wish.column];
      gaps.add('no accepted call was found for all that the table allows', (cell ?? wish.row ?? operator).span);
    }
  }
  return refusals;
}
