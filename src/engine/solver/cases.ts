// Refutes a question by case splits on the terms nearest to it in the term graph. Most of what a path assumes is
// irrelevant to one question, and splitting on all of it would multiply the cases.
import { isKnownDistinct, narrowByCounting } from './counting.js';
import { isLinearlyImpossible } from './elimination.js';
import { slotOf } from './forward.js';
import { isConstraint } from './groups.js';
import { atMost, isBoolean } from './logic.js';
import { partsOf, rewrite } from './rewrite.js';
import type { Store } from './store.js';
import { isFixed, type Term } from './term.js';

/** One case of a split: the assumption that a term has this value. */
export type Case = readonly [Term, number];

const MAX_VALUES = 64;

function valuesOf(term: Term): Case[] {
  return Array.from({ length: term.hi - term.lo + 1 }, (_, at) => [term, term.lo + at]);
}

/** Returns an undecided comparison between two arguments of a maximum, to split on which of them is larger. */
export function undecidedOrder({ args }: Term): Term | undefined {
  for (const [at, a] of args.entries()) {
    for (const b of args.slice(0, at)) {
      const test = atMost(a, b);
      if (!isFixed(test)) return test;
    }
  }
  return undefined;
}

/** Returns cases that together cover all calls, and that each simplify the term. They may overlap. */
export function casesOf(term: Term): Case[] | undefined {
  const { operation, args } = term;
  if (isBoolean(term) && !isFixed(term)) return valuesOf(term);
  if (operation === 'and' && term.hi === 0 && args.every(({ hi }) => hi === 1)) {
    return args.filter(({ lo }) => lo === 0).map((arg) => [arg, 0]);
  }
  const index = operation === 'select' ? args[0] : operation === 'max' && undecidedOrder(term);
  return index && !isFixed(index) && index.hi - index.lo < MAX_VALUES ? valuesOf(index) : undefined;
}

/** Returns the arguments that a term's value still depends on, given the current intervals. */
function liveArgsOf(term: Term): readonly Term[] {
  const { operation, args } = term;
  const index = args[0] as Term;
  if (operation === 'select' && isFixed(index)) return [args[slotOf(term, index.lo)] as Term, index];
  return operation === 'and' && term.hi === 0 ? args.filter(({ hi }) => hi === 0).slice(0, 1) : args;
}

class Refutation {
  /** The `distinct` conditions among the constraints. Some of them may be required only in certain cases. */
  private readonly distinct: readonly Term[];

  constructor(
    private readonly store: Store,
    private readonly question: Term,
    private readonly constraints: readonly Term[],
    private readonly deadline: number,
  ) {
    this.distinct = [...partsOf(constraints)].filter(({ operation }) => operation === 'distinct');
  }

  /** True if every case is refuted. It returns false at the first case that can't be refuted. */
  holds(): boolean {
    const { store, question } = this;
    if (store.budget.spent > this.deadline) return false;
    const distinct = this.distinct.filter(isKnownDistinct);
    const { near, cases } = this.survey(distinct.length > 0);
    if (distinct.length > 0) {
      // Counting distinct integers needs a fixed number of possible values, so this splits on a list's length.
      const length = [...near, ...partsOf(distinct)].find((term) => term.isLength && !isFixed(term));
      if (length && length.hi < MAX_VALUES) return this.holdsIn(valuesOf(length));
      const known = [...near].filter((term) => term.operation !== 'variable' && isConstraint(term));
      if (this.fails(() => narrowByCounting(store, rewrite(store, [question, ...known, ...distinct])))) return true;
    }
    if (cases) return this.holdsIn(cases);
    return store.tentatively(() => {
      const constraints = rewrite(store, [...near, ...this.constraints]);
      return store.failed || isLinearlyImpossible(store, constraints);
    });
  }

  private fails(narrow: () => void): boolean {
    return this.store.tentatively(() => {
      narrow();
      return this.store.failed;
    });
  }

  private holdsIn(cases: readonly Case[]): boolean {
    const { store } = this;
    return cases.every(([term, value]) => store.tentatively(() => !store.restrict(term, value, value) || this.holds()));
  }

  /** Walks the question's subterms breadth first, and returns them with the first case split that it finds. */
  private survey(toTheEnd: boolean): { near: Set<Term>; cases: Case[] | undefined } {
    const near = new Set([this.question]);
    let cases: Case[] | undefined;
    for (const term of near) {
      cases ??= casesOf(term);
      if (cases && !toTheEnd) break;
      for (const ground of liveArgsOf(term)) if (ground.store) near.add(ground);
    }
    this.store.budget.spend(near.size);
    return { near, cases };
  }
}

/** True if the question contradicts the constraints in each of its cases. */
export function isImpossibleByCases(
  store: Store,
  question: Term,
  constraints: readonly Term[],
  steps: number,
): boolean {
  return store.tentatively(() => new Refutation(store, question, constraints, store.budget.spent + steps).holds());
}
