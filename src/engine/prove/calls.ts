import { type Bounds, boundsFor, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Parameter, Universe } from '../../model/specification.js';
import { Budget } from '../solver/budget.js';
import { Strings } from '../solver/strings.js';
import { Context, type Monitor } from '../symbolic/context.js';
import { explore, type Path } from '../symbolic/path.js';
import type { Runnable } from '../symbolic/run-operator.js';
import { Unknowns } from '../symbolic/unknowns.js';
import { CallFinder } from './call-finder.js';

/** All calls of one operator within some bounds. */
export interface CallSpace {
  readonly universe: Universe;
  readonly bounds: Bounds;
  readonly op: string;
  readonly parameters: readonly Parameter[];
  /** The arguments for which omitting one may differ from passing its default, so both cases are explored. */
  readonly explicit?: ReadonlySet<string>;
}

/** The symbolic calls that take one path through the steps, with the means to run steps on them. */
export interface Calls {
  readonly path: Path;
  readonly unknowns: Unknowns;
  readonly finder: CallFinder;
  watchedBy(monitor: Monitor): Context;
}

interface ExploreOptions {
  readonly steps?: number;
  /** A budget that is shared with other work. It overrides `steps`. */
  readonly budget?: Budget;
  readonly idealSize?: number;
  readonly mergesFreely?: boolean;
  isDone?(): boolean;
}

/** This is about a hundred times what the most expensive real operators take. */
const STEPS_PER_OPERATOR = 20_000_000;

/** Runs `follow` on each path through a space of calls. If some calls were not explored, it returns the reason. */
export function exploreCalls(
  space: CallSpace,
  effort: ExploreOptions,
  follow: (calls: Calls) => void,
): string | undefined {
  const { universe, bounds, op, parameters, explicit } = space;
  const { steps = STEPS_PER_OPERATOR, budget = new Budget(steps), mergesFreely = true } = effort;
  return explore({ ...effort, budget, strings: new Strings(universe.dataTypes, universe.numberFormats) }, (path) => {
    const unknowns = new Unknowns(path, universe, bounds, op, parameters, explicit);
    const finder = new CallFinder(path.store, unknowns, universe);
    follow({
      path,
      unknowns,
      finder,
      watchedBy: (monitor) => new Context(path, universe, bounds, monitor, mergesFreely),
    });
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
  return {
    universe,
    bounds: rank === bounds.rank ? bounds : boundsFor(rank),
    op: operator.name,
    parameters: operator.parameters,
  };
}
