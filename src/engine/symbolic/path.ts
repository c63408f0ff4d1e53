import type { Budget } from '../solver/budget.js';
import { all, implies } from '../solver/logic.js';
import { partsOf } from '../solver/rewrite.js';
import { Store } from '../solver/store.js';
import type { Strings } from '../solver/strings.js';
import { GiveUp, isFixed, type Term, TRUE } from '../solver/term.js';

/** Thrown when no call can take the innermost branch that is running. */
export const DEAD_BRANCH: unique symbol = Symbol('dead branch');
/** Thrown when no call can take the current path. */
const DEAD_PATH: unique symbol = Symbol('dead path');

/** The choices that lead to a path. Routes with a lower `cost` are explored first. */
interface Route {
  readonly choices: readonly number[];
  readonly cost: number;
}

/**
 * One symbolic run of the steps. It represents all calls that make the same choices at each fork. Most branches don't
 * fork: both sides run, each under its condition, and their results are merged.
 */
export class Path {
  /** Called just before the path assumes a condition. */
  onAssumption?: (condition: Term) => void;
  onChoice?: (term: Term, value: number) => void;
  private readonly choices: number[] = [];
  private readonly guards: Term[] = [];
  private cost: number;

  constructor(
    readonly store: Store,
    private readonly postpone: (route: Route) => void,
    private readonly route: Route = { choices: [], cost: 0 },
    private readonly idealSize = 0,
  ) {
    this.cost = route.cost;
  }

  /** Whether the path is still replaying the choices of an earlier path, which has reported everything up to here. */
  get retracing(): boolean {
    return this.choices.length < this.route.choices.length;
  }

  /** The condition that a call reaches the current step and satisfies `condition`. */
  reaches(condition: Term = TRUE): Term {
    return this.guards.length === 0 ? condition : all([...this.guards, condition]);
  }

  /** Excludes from the path the calls that reach the current step and violate `condition`. */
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

  /** Runs `follow` as a branch that is guarded by `condition`. Returns undefined if no call completes the branch. */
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

  /**
   * Forks on an integer term: returns one value, and queues a path for each of the others. The caller guarantees that
   * the term is between `from` and `to`.
   */
  choose(term: Term, from = 0, to = Infinity): number {
    // Fork first on whether this step is reached, or the calls that skip it would be explored again for each value.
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

  /** Evaluates a condition with each argument at its default. Returns undefined if the defaults don't determine it. */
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

export interface Exploration {
  readonly budget: Budget;
  readonly strings: Strings;
  /** The preferred rank and list length. Paths near it that use default arguments are explored first. */
  readonly idealSize?: number;
  /** The exploration stops as soon as this returns true. `gaveUp` says whether it has given up on some path. */
  isDone?(gaveUp: boolean): boolean;
}

/** Runs `follow` once for each path. If some calls could not be explored, returns the first reason. */
export function explore(exploration: Exploration, follow: (path: Path) => void): string | undefined {
  const { budget, strings, idealSize, isDone } = exploration;
  const waiting: Route[][] = [[{ choices: [], cost: 0 }]];
  const postpone = (route: Route): void => {
    waiting[route.cost] ??= [];
    waiting[route.cost]?.push(route);
  };
  let gap: string | undefined;
  // `postpone` appends to `waiting` and to its lists while these loops run.
  for (const routes of waiting) {
    for (const route of routes ?? []) {
      if (isDone?.(gap !== undefined)) return gap;
      try {
        budget.spend(1);
        follow(new Path(new Store(budget, strings), postpone, route, idealSize));
      } catch (signal) {
        if (signal instanceof GiveUp) gap ??= signal.reason;
        // Terms and lists are processed recursively, so a long chain of steps can overflow the stack.
        else if (signal instanceof RangeError) return 'the steps build a value that is nested too deeply';
        else if (signal !== DEAD_PATH && signal !== DEAD_BRANCH) throw signal;
      }
      if (gap && budget.exhausted) return gap;
    }
  }
  return gap;
}
