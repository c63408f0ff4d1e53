import type { Budget } from '../solver/budget.js';
import { all, implies } from '../solver/logic.js';
import { partsOf } from '../solver/rewrite.js';
import { Store } from '../solver/store.js';
import type { Strings } from '../solver/strings.js';
import { GiveUp, isFixed, type Term, TRUE } from '../solver/term.js';

/** No call takes the innermost branch that is being followed. */
export const DEAD_BRANCH: unique symbol = Symbol('dead branch');
/** No call takes the path. */
const DEAD_PATH: unique symbol = Symbol('dead path');

/** The choices that lead to a path. */
interface Route {
  readonly choices: readonly number[];
  readonly cost: number;
}

/**
 * One run of the steps, standing for all calls that make the same choices. Most branches are no choice: both sides
 * are followed, each under its condition, and their results are merged.
 */
export class Path {
  /** Told of all that narrows the path, just before it does. */
  onAssumption?: (condition: Term) => void;
  onChoice?: (term: Term, value: number) => void;
  private readonly choices: number[] = [];
  private readonly guards: Term[] = [];
  private cost: number;

  constructor(
    readonly store: Store,
    private readonly route: Route,
    private readonly idealSize: number,
    private readonly postpone: (route: Route) => void,
  ) {
    this.cost = route.cost;
  }

  /** It is still where an earlier path has been, so there is nothing new to ask. */
  get retracing(): boolean {
    return this.choices.length < this.route.choices.length;
  }

  /** When the steps come to the present point, and `condition` holds. */
  reaches(condition: Term = TRUE): Term {
    return this.guards.length === 0 ? condition : all([...this.guards, condition]);
  }

  /** Leaves behind the calls that come here and fail `condition`. */
  assume(condition: Term): void {
    if (condition.lo !== 1) {
      const assumption = implies(this.reaches(), condition);
      this.onAssumption?.(assumption);
      this.store.assume(assumption);
    }
    if (this.store.failed) throw DEAD_PATH;
    if (condition.hi === 0) throw DEAD_BRANCH;
  }

  abandon(): never {
    throw DEAD_PATH;
  }

  /** Follows a branch. Undefined if no call comes out of it. */
  under<Result>(condition: Term, follow: () => Result): Result | undefined {
    if (condition.hi === 0) return undefined;
    this.guards.push(condition);
    try {
      return follow();
    } catch (signal) {
      if (signal === DEAD_BRANCH) return undefined;
      throw signal;
    } finally {
      this.guards.pop();
    }
  }

  decide(condition: Term): boolean {
    return this.choose(condition) === 1;
  }

  /** Goes on with one value of an integer, and leaves the others to later paths. It is known to be within the limits. */
  choose(term: Term, from = 0, to = Infinity): number {
    // Calls that don't come here would otherwise be followed once for each value.
    if (!isFixed(term) && this.fork(this.reaches(), 0, 1) === 0) throw DEAD_BRANCH;
    return this.fork(term, from, to);
  }

  private fork(term: Term, from: number, to: number): number {
    if (isFixed(term)) return term.lo;
    const value = this.route.choices[this.choices.length] ?? this.branchOut(term, from, to);
    this.choices.push(value);
    this.onChoice?.(term, value);
    if (!this.store.restrict(term, value, value)) throw DEAD_PATH;
    return value;
  }

  private branchOut(term: Term, from: number, to: number): number {
    const { store } = this;
    const values: number[] = [];
    for (let value = Math.max(term.lo, from); value <= Math.min(term.hi, to); value++) {
      store.budget.spend(1);
      if (store.tentatively(() => store.restrict(term, value, value))) values.push(value);
    }
    const ideal = term.hi > 1 ? this.idealSize : this.byDefault(term);
    const distance = (value: number): number => Math.abs(value - (ideal ?? value));
    const [first, ...others] = values.sort((a, b) => distance(a) - distance(b));
    if (first === undefined) throw DEAD_PATH;
    for (const value of others) this.postpone({ choices: [...this.choices, value], cost: this.cost + distance(value) });
    this.cost += distance(first);
    return first;
  }

  /** A condition's value when the arguments in it are left to their defaults, if that settles it. */
  private byDefault(condition: Term): number | undefined {
    const { store } = this;
    return store.tentatively(() => {
      for (const part of partsOf([condition])) {
        if (part.preferred !== undefined) store.restrict(part, part.preferred, part.preferred);
      }
      return !store.failed && isFixed(condition) ? condition.lo : undefined;
    });
  }
}

interface Exploration {
  readonly budget: Budget;
  readonly strings: Strings;
  /** Paths that keep to the defaults, and whose ranks and list lengths are nearest to this, come first. */
  readonly idealSize?: number;
  /** Ends the exploration early. */
  isDone?(): boolean;
}

/** Runs `follow` once for each path. Gives the first reason for which some calls were left out, if there is one. */
export function explore(
  { budget, strings, idealSize = 0, isDone }: Exploration,
  follow: (path: Path) => void,
): string | undefined {
  const waiting: Route[][] = [[{ choices: [], cost: 0 }]];
  const postpone = (route: Route): void => {
    const routes = waiting[route.cost] ?? [];
    routes.push(route);
    waiting[route.cost] = routes;
  };
  let gap: string | undefined;
  // Both lists grow while they are walked.
  for (const routes of waiting) {
    for (const route of routes ?? []) {
      if (isDone?.()) return gap;
      try {
        budget.spend(1);
        follow(new Path(new Store(budget, strings), route, idealSize, postpone));
      } catch (signal) {
        if (signal instanceof GiveUp) gap ??= signal.reason;
        // Terms and lists are followed by recursion, and a long chain of steps can nest them past the stack.
        else if (signal instanceof RangeError) return 'the steps build a value that is nested too deeply';
        else if (signal !== DEAD_PATH && signal !== DEAD_BRANCH) throw signal;
      }
      if (gap && budget.exhausted) return gap;
    }
  }
  return gap;
}
