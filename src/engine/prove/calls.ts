import { type Bounds, boundsFor, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import { Budget } from '../solver/budget.js';
import { Strings } from '../solver/strings.js';
import { Context, type Monitor } from '../symbolic/context.js';
import { explore, type Path } from '../symbolic/path.js';
import type { Runnable } from '../symbolic/run-operator.js';
import { type Accepted, runOperator } from '../symbolic/run-operator.js';
import { Unknowns } from '../symbolic/unknowns.js';
import { CallFinder } from './call-finder.js';

/** All calls of one operator within some bounds. */
export interface CallSpace {
  readonly universe: Universe;
  readonly operator: Runnable;
  readonly bounds: Bounds;
  /** The arguments for which omitting one may differ from passing its default, so both cases are explored. */
  readonly explicit?: ReadonlySet<string>;
  /** Restricts each path to a part of the calls, before any step runs. lengths.ts builds such spaces. */
  restrict?(path: Path, unknowns: Unknowns): void;
}

/** The symbolic calls that take one path through the steps, with the means to run steps on them. */
export interface Calls {
  readonly path: Path;
  readonly unknowns: Unknowns;
  readonly finder: CallFinder;
  watchedBy(monitor: Monitor): Context;
  /** Runs the operator's steps, and narrows the path to the calls that they accept. */
  run(monitor?: Monitor): Accepted;
}

interface ExploreOptions {
  readonly budget?: Budget;
  readonly idealSize?: number;
  readonly mergesFreely?: boolean;
  isDone?(): boolean;
}

/** This is about a hundred times what the most expensive real operators take. */
const STEPS_PER_OPERATOR = 20_000_000;
/** The budget for more work on an operator that has failed already. Running out of it is not reported. */
export const STEPS_AFTER_FAILURE = 2_000_000;

/** Runs `follow` on each path through a space of calls. If some calls were not explored, it returns the reason. */
export function exploreCalls(
  space: CallSpace,
  options: ExploreOptions,
  follow: (calls: Calls) => void,
): string | undefined {
  const { universe, operator, bounds, explicit } = space;
  const { budget = new Budget(STEPS_PER_OPERATOR), mergesFreely = true } = options;
  return explore({ ...options, budget, strings: new Strings(universe.dataTypes, universe.numberFormats) }, (path) => {
    const unknowns = new Unknowns(path, universe, bounds, operator.name, operator.parameters, explicit);
    const watchedBy = (monitor: Monitor): Context => new Context(path, universe, bounds, monitor, mergesFreely);
    const run = (monitor = {}): Accepted =>
      runOperator(watchedBy(monitor), operator, unknowns.bind(operator.parameters));
    space.restrict?.(path, unknowns);
    follow({ path, unknowns, finder: new CallFinder(path.store, unknowns, universe), watchedBy, run });
  });
}

/** Raises the rank bound if a table's lowest rank is above it. Otherwise the table would pass with no call checked. */
export function spaceOf(universe: Universe, operator: Runnable, bounds: Bounds): CallSpace {
  const edges = (operator.table?.inputs ?? []).flatMap(({ ranks }) => {
    if (ranks.kind !== 'range') return [];
    // Where the steps must enforce the cells themselves, the first rank above a cell's range is checked too.
    const next = !operator.algorithm.cellsRejectFirst && ranks.max !== undefined ? ranks.max + 1 : 0;
    return [ranks.min, next <= bounds.rank + 3 ? next : 0];
  });
  const rank = Math.min(RANK_BOUND_LIMIT, Math.max(bounds.rank, ...edges));
  return { universe, operator, bounds: rank === bounds.rank ? bounds : boundsFor(rank) };
}
