// Explores the paths through an operator's steps, and finds the calls that take them.

import { compare, multiply, type Num } from '../../base/number.js';
import type { Span } from '../../base/source.js';
import { type Call, tensorsIn } from '../../model/call.js';
import { intervalsOf } from '../../model/ranks.js';
import { type Bounds, boundsFor, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import { isList } from '../../model/value.js';
import { Budget } from '../solver/budget.js';
import { isSmall, nearestZero, type Suggest } from '../solver/candidates.js';
import { total } from '../solver/linear.js';
import { below, not } from '../solver/logic.js';
import { EASY_STEPS, search } from '../solver/search.js';
import type { Store } from '../solver/store.js';
import { Strings } from '../solver/strings.js';
import { type Term, TRUE } from '../solver/term.js';
import { Context, type Monitor } from '../symbolic/context.js';
import { type Exploration, explore, type Path } from '../symbolic/path.js';
import { type Accepted, type Runnable, runOperator } from '../symbolic/run-operator.js';
import { type Space, Unknowns } from '../symbolic/unknowns.js';

export interface CallSpace extends Space {
  readonly operator: Runnable;
  /** Restricts each path to a part of the calls, before any step runs. lengths.ts builds such spaces. */
  restrict?(path: Path, unknowns: Unknowns): void;
}

type Found = Call | 'impossible' | 'unknown';

/** A condition to solve for. It is a function so that the terms it builds are discarded after the search. */
export type Question = () => Term;

/** To make a call small, its numbers are limited to each of these distances from zero in turn, until one works. */
const WIDTHS = [1, 3, 15, 255];

export function isCall(found: Found): found is Call {
  return typeof found !== 'string';
}

/** Asks the solver for calls that follow a path up to its current point and also meet a condition. */
export class CallFinder {
  readonly store: Store;

  constructor(readonly unknowns: Unknowns) {
    this.store = unknowns.path.store;
  }

  any(question: Question, suggest?: Suggest): Found {
    return this.assuming(question, () => this.solve(suggest));
  }

  /** Like `any`, but gives up early. Use it where no verdict depends on the answer. */
  easy(question: Question, suggest?: Suggest, steps = EASY_STEPS): Found {
    return this.assuming(question, () => this.solve(suggest, steps));
  }

  /** Finds a minimal call: first the lowest ranks and the fewest arguments, and then the smallest numbers. */
  smallest(question: Question): Found {
    return this.assuming(question, () => {
      const first = this.solve();
      if (!isCall(first)) return first;
      const sizes = [...this.unknowns.roles].filter(([term, role]) => role === 'size' && !term.preferred);
      const size = total(sizes.map(([term]) => term));
      for (let limit = size.lo; limit <= size.hi; limit++) {
        const found = this.store.tentatively(() => this.store.restrict(size, 0, limit) && this.withSmallNumbers());
        if (found) return found;
      }
      return first;
    });
  }

  private withSmallNumbers(): Call | undefined {
    const { store } = this;
    const free = this.solve(undefined, EASY_STEPS);
    if (!isCall(free)) return undefined;
    const wide = [...this.unknowns.roles.keys()].filter((term) => term.integer && !isSmall(term));
    for (const width of WIDTHS) {
      const found = store.tentatively(() => {
        for (const term of wide) {
          const origin = nearestZero(term);
          const { preferred = origin } = term;
          store.restrict(term, Math.min(preferred, origin - width), Math.max(preferred, origin + width));
        }
        return this.solve(undefined, EASY_STEPS);
      });
      if (isCall(found)) return found;
    }
    return free;
  }

  private assuming(question: Question, find: () => Found): Found {
    return this.store.tentatively(() => (this.store.assume(question()) ? find() : 'impossible'));
  }

  private solve(suggest?: Suggest, steps?: number): Found {
    const attempt = (): Found =>
      this.store.tentatively(() => {
        const answer = search(this.store, suggest, steps);
        if (answer !== 'possible') return answer;
        // Every call that is found will be run on the interpreter, so the budget is charged for that run here.
        this.store.budget.spend(this.store.evaluated);
        return this.unknowns.call(suggest);
      });
    const found = attempt();
    if (found === 'impossible' || (isCall(found) && this.fits(found))) return found;
    return this.assuming(() => this.unknowns.withinElementLimit(), attempt);
  }

  private fits({ args }: Call): boolean {
    const { maxElements } = this.unknowns.space.universe.limits;
    return tensorsIn([...args.values()]).every(({ shape, value }) => {
      const count = shape.reduce<Num>(multiply, 1);
      return (!isList(value) || count === value.length) && compare(count, maxElements) <= 0;
    });
  }
}

/** Something that the prover could neither show nor refute. */
export interface Gap {
  /** A clause, such as `a loop goes on for more than 200 rounds`. */
  readonly reason: string;
  readonly span: Span;
}

/** Collects the reasons why an exploration did not cover every call. */
export class Gaps {
  /** The first unread step or unknown value that some call may reach. */
  unread?: Gap;
  private readonly others: Gap[] = [];

  get all(): Gap[] {
    return this.unread ? [...this.others, this.unread] : this.others;
  }

  add(reason: string | undefined, span: Span): void {
    if (reason) this.others.push({ reason, span });
  }

  /** Returns the hooks that note the gaps which a run meets on this path. */
  monitor(path: Path, finder: CallFinder): Monitor {
    return {
      unread: ({ reason = 'a step could not be read', span }) => {
        // The executor may enter a branch that no call takes, so the solver checks that the step is reachable.
        if (!this.unread && finder.any(() => path.reaches()) !== 'impossible') this.unread = { reason, span };
      },
      // A list too long to expand is no gap if the call has an output per item, as the bound on outputs excludes it.
      cut: ({ length, reason, span }, outputs) => {
        if (this.others.some((gap) => gap.span === span)) return;
        if (finder.any(() => (outputs ? below(outputs, length) : TRUE)) !== 'impossible') this.add(reason, span);
      },
    };
  }
}

/** The symbolic calls that take one path through the steps, with the means to run steps on them. */
export interface Calls {
  readonly path: Path;
  readonly unknowns: Unknowns;
  readonly finder: CallFinder;
  /** The hooks that note an unread step or too long a list as a gap of the exploration. */
  readonly gapMonitor: Monitor;
  watchedBy(monitor: Monitor): Context;
  /** Runs the operator's steps, and narrows the path to the calls that they accept. */
  run(monitor?: Monitor): Accepted;
}

export type Ask = (site: Span, question: Question) => void;

/** Returns a monitor hook that asks, at each requirement, for a call that the requirement rejects. */
export function rejections({ path }: Calls, ask: Ask): Monitor['require'] {
  return (condition, span): undefined => {
    if (!path.retracing && condition.lo === 0) ask(span, () => path.reaches(not(condition)));
  };
}

export interface ExploreOptions extends Partial<Omit<Exploration, 'strings'>> {
  readonly gaps?: Gaps;
  /** Where to report that the exploration gave up. The default is the operator's steps. */
  readonly span?: Span;
  readonly mergesFreely?: boolean;
}

/** This is about a hundred times what the most expensive real operators take. */
const STEPS_PER_OPERATOR = 20_000_000;
/** The budget for more work on an operator that has failed already. Running out of it is not reported. */
export const STEPS_AFTER_FAILURE = 2_000_000;

/** Runs `follow` on each path through a space of calls. It returns the reasons why some calls were not explored. */
export function exploreCalls(space: CallSpace, options: ExploreOptions, follow: (calls: Calls) => void): Gaps {
  const { universe, operator, bounds } = space;
  const { budget = new Budget(STEPS_PER_OPERATOR), gaps = new Gaps(), mergesFreely = true } = options;
  const strings = new Strings(universe.dataTypes, universe.numberFormats);
  const reason = explore({ ...options, budget, strings }, (path) => {
    const unknowns = new Unknowns(path, space);
    const watchedBy = (monitor: Monitor): Context => new Context(path, universe, bounds, monitor, mergesFreely);
    const run = (monitor = {}): Accepted => runOperator(watchedBy(monitor), operator, unknowns.bind());
    space.restrict?.(path, unknowns);
    const finder = new CallFinder(unknowns);
    follow({ path, unknowns, finder, gapMonitor: gaps.monitor(path, finder), watchedBy, run });
  });
  gaps.add(reason, options.span ?? operator.algorithm.span);
  return gaps;
}

/** Raises the rank bound if a table's lowest rank is above it. Otherwise the table would pass with no call checked. */
export function spaceOf(universe: Universe, operator: Runnable, bounds: Bounds): CallSpace {
  const edges = (operator.table?.inputs ?? []).flatMap(({ ranks }) => {
    if (ranks.kind !== 'range') return [];
    // Where the steps must enforce the cells themselves, the first rank above a cell's range is checked too.
    const next = operator.algorithm.cellsRejectFirst ? [] : intervalsOf(ranks).map(([, max]) => max + 1);
    return [ranks.min, ...next.filter((rank) => rank <= bounds.rank + 3)];
  });
  const rank = Math.min(RANK_BOUND_LIMIT, Math.max(bounds.rank, ...edges));
  return { universe, operator, bounds: rank === bounds.rank ? bounds : boundsFor(rank) };
}
