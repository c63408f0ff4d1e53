// Refutes a chain of implications between linear conditions, such as the all-ranks proof states, by splitting on them
// in order. Unlike search.ts, it never looks for a solution, and it reruns linear elimination after each split.
import { type Case, casesOf } from './cases.js';
import { isLinearlyImpossible } from './elimination.js';
import { groupsOf } from './groups.js';
import { partsOf, rewrite } from './rewrite.js';
import type { Store } from './store.js';
import type { Term } from './term.js';

function firstCases(store: Store, constraints: readonly Term[]): Case[] | undefined {
  for (const constraint of groupsOf(store, constraints)?.flatMap((group) => group.constraints) ?? []) {
    for (const term of partsOf([constraint])) {
      const cases = casesOf(term);
      if (cases) return cases;
    }
  }
  return undefined;
}

function refutes(store: Store, given: readonly Term[], deadline: number): boolean {
  if (store.budget.spent > deadline) return false;
  const constraints = rewrite(store, given);
  if (store.failed || isLinearlyImpossible(store, constraints)) return true;
  const isRefuted = ([term, value]: Case): boolean =>
    store.tentatively(() => {
      const before = store.demanded.length;
      if (!store.restrict(term, value, value)) return true;
      return refutes(store, [...store.demanded.slice(before), ...constraints], deadline);
    });
  return firstCases(store, constraints)?.every(isRefuted) ?? false;
}

/** True if what the store assumes contradicts itself. The constraints from `start` on are split first, in order. */
export function isImpossibleInOrder(store: Store, start: number, steps: number): boolean {
  const { demanded, budget } = store;
  const constraints = [...demanded.slice(start), ...demanded.slice(0, start)];
  return store.tentatively(() => refutes(store, constraints, budget.spent + steps));
}
