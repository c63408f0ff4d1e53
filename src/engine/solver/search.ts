// The solver answers one question: is there a call that meets all that a path assumes?
//
// - A term (term.ts) is a function of the call's unknowns, with an interval that holds its value. linear.ts,
//   arithmetic.ts and logic.ts build terms in a normal form, and the store (store.ts) keeps each one once.
// - Assuming a condition narrows its interval. The store passes that on to the terms above (forward.ts) and below
//   (backward.ts). An empty interval means that no call is left.
// - The search, in this file, takes the constraints in independent groups (groups.ts). For each it tries likely
//   values (candidates.ts), then looks for a contradiction (rewrite.ts, elimination.ts, products.ts), then splits cases.
//
// A proof rests on `impossible` alone, so intervals round outward (interval.ts), close calls are settled in exact
// fractions (groups.ts), and a search that runs out of steps (budget.ts) answers `unknown`.
import { halvesOf, isSmall, nearestZero, type Suggest, valuesFor } from './candidates.js';
import { isImpossibleByCases, undecidedOrder } from './cases.js';
import { isLinearlyImpossible } from './elimination.js';
import { type Group, groupsOf } from './groups.js';
import type { Interval } from './interval.js';
import { isBoolean } from './logic.js';
import { isImpossibleByProducts } from './products.js';
import { rewrite } from './rewrite.js';
import type { Store } from './store.js';
import type { Term } from './term.js';

export type Answer = 'possible' | 'impossible' | 'unknown';

/** How to go on with a group: `guess` tries likely values, `bisect` all values, and `reason` argues by cases. */
type Strategy = 'guess' | 'bisect' | 'reason';

const GUESSES_PER_VARIABLE = 4;
const BISECTIONS = 400;
/** Bisection first keeps every variable this close to zero, where most answers are. */
const BOX_WIDTHS = [4, 32];
/** Each question has its own limit, so that a hard one can't use up the operator's whole budget. */
const STEPS_PER_QUESTION = 1_500_000;
/** A small budget, for a question on whose answer no verdict depends. */
export const EASY_STEPS = 40_000;

const isVariable = ({ operation }: Term): boolean => operation === 'variable';
const point = (value: number): Interval => ({ lo: value, hi: value });

class Search {
  private nodesLeft = Infinity;
  private readonly deadline: number;
  /** The variable that last ran out of values. Branching on it first finds the wrong earlier choice sooner. */
  private lastConflict: Term | undefined;

  constructor(
    private readonly store: Store,
    private readonly suggest: Suggest | undefined,
    steps: number,
  ) {
    this.deadline = store.budget.spent + steps;
  }

  solve(candidates: readonly Term[], strategy: Strategy, fresh = false): Answer {
    const groups = !this.store.failed && groupsOf(this.store, candidates);
    if (!groups) return 'impossible';
    let answer: Answer = 'possible';
    for (const group of groups) {
      const own = strategy === 'reason' ? this.reason(group, fresh) : this.assign(group, strategy);
      if (own === 'impossible') return own;
      if (own === 'unknown') answer = own;
    }
    return answer;
  }

  /** Tries each range in turn, and keeps the first that has a solution. */
  private branch(group: Group, term: Term, ranges: readonly Interval[], strategy: Strategy): Answer {
    const { store } = this;
    let answer: Answer = 'impossible';
    for (const { lo, hi } of ranges) {
      store.budget.spend(1);
      if (this.nodesLeft-- <= 0 || store.budget.spent > this.deadline) return 'unknown';
      const close = store.checkpoint();
      const before = store.demanded.length;
      const own = store.restrict(term, lo, hi)
        ? this.solve([...store.demanded.slice(before), ...group.constraints], strategy)
        : 'impossible';
      close(own === 'possible');
      if (own === 'possible') return own;
      if (own === 'unknown') answer = own;
    }
    return answer;
  }

  private assign(group: Group, strategy: 'guess' | 'bisect'): Answer {
    const variables = group.parts.filter(isVariable);
    const variable =
      variables.find((term) => term === this.lastConflict) ?? variables.find(isSmall) ?? (variables[0] as Term);
    const small = isSmall(variable);
    const points = valuesFor(variable, this.suggest).map(point);
    let answer = this.branch(group, variable, points, small ? strategy : 'guess');
    if (answer === 'possible') return answer;
    if (!small) answer = strategy === 'guess' ? 'unknown' : this.branch(group, variable, halvesOf(variable), strategy);
    this.lastConflict ??= variable;
    return answer;
  }

  private limited(nodes: number, attempt: () => Answer): Answer {
    this.nodesLeft = nodes;
    this.lastConflict = undefined;
    const answer = attempt();
    this.nodesLeft = Infinity;
    return answer;
  }

  private reason(group: Group, fresh: boolean): Answer {
    const { store } = this;
    const variables = group.parts.filter(isVariable);
    const wide = variables.filter((variable) => !isSmall(variable));
    const counts = fresh && [...group.constraints, ...group.parts].some(({ operation }) => operation === 'distinct');
    if (counts && this.isRefutedByCases(group)) return 'impossible';
    if (wide.length === 0) return this.assign(group, 'guess');
    const split = this.caseSplit(group);
    if (fresh || !split) {
      const guessed = this.limited(GUESSES_PER_VARIABLE * (2 + variables.length), () => this.assign(group, 'guess'));
      if (guessed !== 'unknown') return guessed;
    }
    if (fresh || !split || !isVariable(split.term)) {
      const refuted = store.tentatively(() => {
        const constraints = rewrite(store, group.constraints);
        return isLinearlyImpossible(store, constraints) || (!split && isImpossibleByProducts(store, constraints));
      });
      if (refuted) return 'impossible';
    }
    if (fresh && split && !counts && this.isRefutedByCases(group)) return 'impossible';
    if (split) return this.branch(group, split.term, split.ranges, 'reason');
    for (const width of BOX_WIDTHS) if (this.solveInBox(group, wide, width)) return 'possible';
    return this.limited(BISECTIONS, () => this.assign(group, 'bisect'));
  }

  private isRefutedByCases({ constraints }: Group): boolean {
    const { store, deadline } = this;
    const question = store.question ?? (constraints[0] as Term);
    return isImpossibleByCases(store, question, constraints, (deadline - store.budget.spent) / 3);
  }

  private caseSplit({ parts, constraints }: Group): { term: Term; ranges: readonly Interval[] } | undefined {
    const small = parts.find((term) => isVariable(term) && isSmall(term));
    if (small) return { term: small, ranges: valuesFor(small, this.suggest).map(point) };
    let test = parts.find(isBoolean);
    const contest = parts.find(({ operation }) => operation === 'max');
    test ??= contest && undecidedOrder(contest);
    if (test) return { term: test, ranges: [point(0), point(1)] };
    const unequal = constraints.find(
      ({ operation, hi, args }) => operation === 'equals' && hi === 0 && args[0]?.integer,
    );
    if (!unequal) return undefined;
    const sides = [
      { lo: unequal.offset + 1, hi: Infinity },
      { lo: -Infinity, hi: unequal.offset - 1 },
    ];
    return { term: unequal.args[0] as Term, ranges: sides };
  }

  private solveInBox(group: Group, wide: readonly Term[], width: number): boolean {
    const { store } = this;
    const close = store.checkpoint();
    const before = store.demanded.length;
    for (const variable of wide) {
      const closeOne = store.checkpoint();
      closeOne(store.restrict(variable, nearestZero(variable) - width, nearestZero(variable) + width));
    }
    const candidates = [...group.constraints, ...store.demanded.slice(before)];
    const solved = this.limited(BISECTIONS, () => this.solve(candidates, 'bisect')) === 'possible';
    close(solved);
    return solved;
  }
}

/**
 * Whether any call meets all that the store assumes. If so, the store is left so narrow that any value within each
 * variable's interval will do. The caller undoes that.
 */
export function search(store: Store, suggest?: Suggest, steps: number = STEPS_PER_QUESTION): Answer {
  // The newest constraints come first, because they belong to the question and are the likeliest to be contradictory.
  return new Search(store, suggest, steps).solve(store.demanded.toReversed(), 'reason', true);
}

/** Like `search`, but tries only likely values. It fails sooner, and seldom shows that there is no call. */
export function guess(store: Store, suggest: Suggest, steps: number): Answer {
  return new Search(store, suggest, steps).solve(store.demanded.toReversed(), 'guess');
}
