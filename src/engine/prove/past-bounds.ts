// Searches for counterexamples past the bounds, for operators that the all-ranks proof could not prove. The bounded
// prover runs again at the lengths which that proof left open, and at the boundary values in the steps.

import { firstWhere } from '../../base/collections.js';
import { boundsFor } from '../../model/report.js';
import { Budget } from '../solver/budget.js';
import { all, any, atMost, below } from '../solver/logic.js';
import { EASY_STEPS, search } from '../solver/search.js';
import type { Store } from '../solver/store.js';
import { constant } from '../solver/term.js';
import type { Unknowns } from '../symbolic/unknowns.js';
import { MAX_OPEN_LENGTH } from '../symbolic/values.js';
import { holdsWithoutBounds } from './all-ranks.js';
import { type BoundaryValues, boundaryValues } from './boundary-values.js';
import { type CallSpace, exploreCalls } from './calls.js';
import { Claims, type Refuted } from './claims.js';
import { boundOf, isVariadic, type Length, type Lengths, lengthsOf, withCount, withLengths } from './lengths.js';

/** Every rank up to this may be tried. Above it, the prover needs a separate path for each length of a list. */
const HIGHEST_RANK = MAX_OPEN_LENGTH;
/** A boundary value above this is not tried as a rank or a count, since it would exceed the budget. */
const HIGHEST_BOUNDARY = 20_000;
/** These counts of operands are always tried. The high ones can make a sum or a product overflow. */
const COUNTS = [5, 6, 7, 8, 16, 64, 512, 4096];
/** Besides the shortest lengths that the all-ranks proof left open, the shortest from each of these up are tried. */
const STARTS = [16, 50];
/** These ranks are always tried, with lists up to twice as long. */
const RANKS = [128, 1024];
const MAX_TRIES = 8;
const STEPS_PER_COUNT = 400_000;
const MAX_SOLVED_RANK = 16;
const STEPS_PER_TRY = 1_000_000;
/** All the tries at boundary values and at intermediate ranks share this budget. */
const STEPS_PER_SWEEP = 1_500_000;

/** Finds the shortest lengths that the store allows, such that one is above its bound and is at least `start`. */
function shortest(space: CallSpace, store: Store, lengths: readonly Length[], start: number): Lengths | undefined {
  const upTo = (limit: number): Lengths | undefined =>
    store.tentatively(() => {
      const above = lengths.map((length) => below(constant(Math.max(boundOf(space, length), start - 1)), length.term));
      const short = lengths.map(({ term, isRank }) => atMost(term, constant(isRank ? limit : 2 * limit)));
      if (!store.assume(all([any(above), ...short])) || search(store, undefined, EASY_STEPS) !== 'possible')
        return undefined;
      const values = lengths.map(({ name, isRank, term }) => ({ name, isRank, value: term.lo }));
      return values.filter((length) => length.value > boundOf(space, length));
    });
  const highest = Math.max(HIGHEST_RANK, start);
  let best = upTo(highest);
  // Each answer is kept, because asking the solver again would spend more of the budget.
  const improves = (limit: number): boolean => {
    const found = upTo(limit);
    best = found ?? best;
    return found !== undefined;
  };
  if (best) firstWhere(0, highest, improves);
  return best;
}

const rankOf = (lengths: Lengths): number =>
  Math.max(...lengths.map(({ isRank, value }) => (isRank ? value : Math.ceil(value / 2))));

/** Lists the lengths that the all-ranks proof leaves open. Undefined if it proves every claim not yet refuted. */
function lengthsToTry(space: CallSpace, refuted: Refuted, boundaries: readonly number[]): Lengths[] | undefined {
  const starts = [0, ...STARTS, ...boundaries];
  const byStart = starts.map(() => new Map<string, Lengths>());
  const inspect = (store: Store, unknowns: Unknowns): void => {
    for (const [at, start] of starts.entries()) {
      const lengths = shortest(space, store, lengthsOf(space, unknowns), start);
      if (!lengths?.length) continue;
      const key = JSON.stringify(lengths);
      if (!byStart.some((known) => known.has(key))) byStart[at]?.set(key, lengths);
    }
  };
  if (holdsWithoutBounds(space, { inspect, refuted, fewOperands: true })) return undefined;
  const tries = byStart.flatMap((known) => [...known.values()]).slice(0, MAX_TRIES);
  return tries.sort((a, b) => rankOf(a) - rankOf(b));
}

/** Gives this rank to each input whose cell has no maximum. It is used when the all-ranks proof suggests nothing. */
function openRanks({ operator: { table } }: CallSpace, value: number): Lengths {
  const open = (table?.inputs ?? []).filter(
    ({ ranks }) => ranks.kind === 'same' || (ranks.kind === 'range' && ranks.max === undefined),
  );
  return open.map(({ name, variadic }) => ({ name: variadic ? `${name}[0]` : name, isRank: true, value }));
}

/** Scales `lengths` down to each lower rank above the bound, lowest first. A list of pairs shrinks by two per rank. */
function lowered(space: CallSpace, lengths: Lengths): Lengths[] {
  const top = Math.max(...lengths.map(({ value }) => (value > HIGHEST_RANK ? Math.ceil(value / 2) : value)));
  const each = Array.from({ length: Math.max(0, top - space.bounds.rank - 1) }, (_, at) =>
    lengths
      .map((length) => ({ ...length, value: length.value - (at + 1) * (length.value > HIGHEST_RANK ? 2 : 1) }))
      .filter((length) => length.value > boundOf(space, length)),
  );
  return each.filter((lower) => lower.length > 0).reverse();
}

function sizesToTry(bound: number, sizes: readonly number[]): number[] {
  return [...new Set(sizes)].filter((size) => bound < size && size <= HIGHEST_BOUNDARY);
}

/** Tries the sizes above `bound` in ascending order. At the first that has a fault, it bisects for the least such size. */
function leastFailing(bound: number, sizes: readonly number[], faultAt: (size: number) => unknown): number | undefined {
  const above = sizesToTry(bound, sizes).sort((a, b) => a - b);
  const at = above.findIndex((size) => faultAt(size));
  return at < 0 ? undefined : firstWhere(above[at - 1] ?? bound, above[at] as number, (size) => !!faultAt(size));
}

/** Each search returns the known counterexamples plus a new one, or undefined if it finds no new one. */
type Search = (space: CallSpace, known: Refuted, boundaries: BoundaryValues) => Refuted | undefined;

function searchAmong(space: CallSpace, known: Refuted, budget: Budget): Refuted | undefined {
  const refuted = new Map(known);
  const isDone = (): boolean => refuted.size > known.size;
  exploreCalls(space, { budget, isDone }, ({ finder, run }) => {
    const claims = new Claims(space, finder, refuted);
    claims.tableHolds(run({ fault: claims.noFault }));
  });
  return isDone() ? refuted : undefined;
}

const searchRanks: Search = (space, known, boundaries) => {
  const atLengths = (lengths: Lengths, budget: Budget, rank = rankOf(lengths)): Refuted | undefined =>
    searchAmong(withLengths(space, lengths, boundsFor(Math.max(space.bounds.rank, rank))), known, budget);
  /** Drops each long list that the fault doesn't need. It may have needed only the higher bound on outputs. */
  const withFewerLongLists = (lengths: Lengths): Refuted | undefined => {
    const budget = new Budget(STEPS_PER_TRY);
    let needed = lengths;
    let best: Refuted | undefined;
    for (const length of lengths) {
      const others = needed.filter((other) => other !== length);
      const found = atLengths(others, budget, rankOf(lengths));
      if (found) [needed, best] = [others, found];
    }
    return best;
  };

  const shown = lengthsToTry(space, known, sizesToTry(HIGHEST_RANK, [...boundaries.ranks, ...boundaries.lengths]));
  if (!shown) return undefined;
  const sweep = new Budget(STEPS_PER_SWEEP);
  const top = shown.findLast((lengths) => rankOf(lengths) <= HIGHEST_RANK) ?? openRanks(space, HIGHEST_RANK);
  const boundaryRanks = sizesToTry(space.bounds.rank, boundaries.ranks);
  // The all-ranks proof knows too little of sums and products to name the failing rank, so each lower rank is tried.
  for (const lengths of [...shown, ...boundaryRanks.map((rank) => openRanks(space, rank)), ...lowered(space, top)]) {
    const budget = shown.includes(lengths) ? new Budget(STEPS_PER_TRY) : sweep;
    const found = budget.exhausted || lengths.length === 0 ? undefined : atLengths(lengths, budget);
    if (found) return withFewerLongLists(lengths) ?? found;
  }
  // A fault that persists from some rank up shows at a high rank, however the steps arrive at that number.
  const atRank = (at: number): Refuted | undefined => atLengths(openRanks(space, at), new Budget(STEPS_PER_COUNT), at);
  const rank = leastFailing(space.bounds.rank, RANKS, atRank);
  return rank === undefined ? undefined : (withFewerLongLists(openRanks(space, rank)) ?? atRank(rank));
};

const searchCounts: Search = (space, known, { ranks, counts, lengths }) => {
  const { bounds } = space;
  const atCount = (count: number): Refuted | undefined => {
    // An operator may take one operand per dimension, so for small counts the rank bound is raised to the count.
    const rank = count <= MAX_SOLVED_RANK ? Math.max(bounds.rank, count) : bounds.rank;
    const upTo = (limit: number): Refuted | undefined =>
      searchAmong(withCount(space, count, boundsFor(limit)), known, new Budget(STEPS_PER_COUNT));
    // A fault may need both this count and a rank that the steps single out.
    const boundary = ranks.findLast((each) => rank < each && each <= HIGHEST_RANK);
    return upTo(rank) ?? (boundary === undefined ? undefined : upTo(boundary));
  };
  const count = leastFailing(bounds.variadicOperands, [...COUNTS, ...counts, ...lengths], atCount);
  return count === undefined ? undefined : atCount(count);
};

/**
 * Adds counterexamples past the bounds to `refuted`. It continues after the first, because a baseline may suppress that
 * finding. Finding none proves nothing.
 */
export function counterexamplesAbove(space: CallSpace, refuted: Refuted, onlyCounts = false): void {
  const boundaries = boundaryValues(space);
  const exhaust = (search: Search): void => {
    const find = (): Refuted | undefined => search(space, refuted, boundaries);
    for (let found = find(); found; found = find()) for (const entry of found) refuted.set(...entry);
  };
  if (!onlyCounts) exhaust(searchRanks);
  if (isVariadic(space.operator)) exhaust(searchCounts);
}
