// Refutes a question by case splits. Unlike search.ts, it never looks for a solution, and so can choose what to split on.

import { findMap } from '../../base/collections.js';
import { isImpossibleByCounting, isKnownDistinct } from './counting.js';
import { isLinearlyImpossible } from './elimination.js';
import { itemsInReach } from './forward.js';
import { groupsOf, isConstraint } from './groups.js';
import { atMost, isBoolean } from './logic.js';
import { partsOf, rewrite } from './rewrite.js';
import type { Store } from './store.js';
import { isFixed, type Term } from './term.js';

/** One case of a split: the assumption that a term has this value. */
type Case = readonly [Term, number];

const MAX_VALUES = 64;

function valuesOf(term: Term): Case[] {
  return Array.from({ length: term.hi - term.lo + 1 }, (_, at) => [term, term.lo + at]);
}

/** Returns an undecided comparison between two arguments of a maximum, to split on which of them is larger. */
export function undecidedOrder({ args }: Term): Term | undefined {
  const ifOpen = (test: Term): Term | undefined => (isFixed(test) ? undefined : test);
  return findMap(args.entries(), ([at, a]) => findMap(args.slice(0, at), (b) => ifOpen(atMost(a, b))));
}

/** Returns cases that together cover all calls, and that each simplify the term. They may overlap. */
function casesOf(term: Term): Case[] | undefined {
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
  if (operation === 'select' && isFixed(index)) return [...itemsInReach(term), index];
  return operation === 'and' && term.hi === 0 ? args.filter(({ hi }) => hi === 0).slice(0, 1) : args;
}

/** True if each case contradicts the store, or else `refutes` it, given the constraints that the case adds. */
function refutesEach(store: Store, cases: readonly Case[], refutes: (added: readonly Term[]) => boolean): boolean {
  const before = store.demanded.length;
  return cases.every(([term, value]) =>
    store.tentatively(() => !store.restrict(term, value, value) || refutes(store.demanded.slice(before))),
  );
}

/** Walks the question's subterms breadth first, and returns them with the first case split that it finds. */
function survey(store: Store, question: Term, toTheEnd: boolean): { near: Set<Term>; cases: Case[] | undefined } {
  const near = new Set([question]);
  let cases: Case[] | undefined;
  for (const term of near) {
    cases ??= casesOf(term);
    if (cases && !toTheEnd) break;
    for (const ground of liveArgsOf(term)) if (ground.store) near.add(ground);
  }
  store.budget.spend(near.size);
  return { near, cases };
}

/**
 * True if the question contradicts the constraints in each of its cases. It splits on the terms nearest to the question:
 * most of what a path assumes is irrelevant to it, and splitting on all of that would multiply the cases.
 */
export function isImpossibleByCases(store: Store, question: Term, given: readonly Term[], steps: number): boolean {
  const deadline = store.budget.spent + steps;
  // Some of these conditions may be required only in certain cases.
  const mayBeDistinct = [...partsOf(given)].filter(({ operation }) => operation === 'distinct');
  const refutes = (): boolean => {
    if (store.budget.spent > deadline) return false;
    const distinct = mayBeDistinct.filter(isKnownDistinct);
    const { near, cases } = survey(store, question, distinct.length > 0);
    if (distinct.length > 0) {
      // Counting distinct integers needs a fixed number of possible values, so this splits on a list's length.
      const length = [...near, ...partsOf(distinct)].find((term) => term.isLength && !isFixed(term));
      if (length && length.hi < MAX_VALUES) return refutesEach(store, valuesOf(length), refutes);
      const known = [...near].filter((term) => term.operation !== 'variable' && isConstraint(term));
      if (store.tentatively(() => isImpossibleByCounting(store, rewrite(store, [question, ...known, ...distinct]))))
        return true;
    }
    if (cases) return refutesEach(store, cases, refutes);
    return store.tentatively(() => isLinearlyImpossible(store, rewrite(store, [...near, ...given])));
  };
  return store.tentatively(refutes);
}

/**
 * True if what the store assumes contradicts itself. It suits a chain of implications between linear conditions, as it
 * splits the constraints in order, those from `start` on first, and reruns linear elimination after each split.
 */
export function isImpossibleInOrder(store: Store, start: number, steps: number): boolean {
  const { demanded, budget } = store;
  const deadline = budget.spent + steps;
  const refutes = (given: readonly Term[]): boolean => {
    if (budget.spent > deadline) return false;
    const constraints = rewrite(store, given);
    if (isLinearlyImpossible(store, constraints)) return true;
    const open = groupsOf(store, constraints)?.flatMap((group) => group.constraints) ?? [];
    const cases = findMap(open, (constraint) => findMap(partsOf([constraint]), casesOf));
    return cases !== undefined && refutesEach(store, cases, (added) => refutes([...added, ...constraints]));
  };
  return store.tentatively(() => refutes([...demanded.slice(start), ...demanded.slice(0, start)]));
}
