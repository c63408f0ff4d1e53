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
import { boundaryValues } from './boundary-values.js';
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

/** Tries the sizes above `bound` in ascending order. At the first that has a fault, it bisects for the least such size. */
function leastFailing(bound: number, sizes: readonly number[], faultAt: (size: number) => unknown): number | undefined {
  const above = sizes.filter((size) => size > bound).sort((a, b) => a - b);
  const at = above.findIndex((size) => faultAt(size));
  return at < 0 ? undefined : firstWhere(above[at - 1] ?? bound, above[at] as number, (size) => !!faultAt(size));
}

/** Each search returns the known counterexamples plus a new one, or undefined if it finds no new one. */
class PastBoundsSearch {
  constructor(
    private readonly space: CallSpace,
    private readonly refuted: Refuted,
    private readonly boundaries = boundaryValues(space),
  ) {}

  ranks(): Refuted | undefined {
    const { space, boundaries } = this;
    const high = [...new Set([...boundaries.ranks, ...boundaries.lengths])].filter(
      (rank) => HIGHEST_RANK < rank && rank <= HIGHEST_BOUNDARY,
    );
    const shown = lengthsToTry(space, this.refuted, high);
    if (!shown) return undefined;
    const sweep = new Budget(STEPS_PER_SWEEP);
    const top = shown.findLast((lengths) => rankOf(lengths) <= HIGHEST_RANK) ?? openRanks(space, HIGHEST_RANK);
    const boundaryRanks = boundaries.ranks.filter((rank) => space.bounds.rank < rank && rank <= HIGHEST_BOUNDARY);
    const tries = [
      ...shown.map((lengths) => ({ lengths, budget: new Budget(STEPS_PER_TRY) })),
      ...boundaryRanks.map((rank) => ({ lengths: openRanks(space, rank), budget: sweep })),
      // The all-ranks proof knows too little of sums and products to name the failing rank, so each rank is tried.
      ...lowered(space, top).map((lengths) => ({ lengths, budget: sweep })),
    ];
    for (const { lengths, budget } of tries) {
      const found = budget.exhausted || lengths.length === 0 ? undefined : this.atLengths(lengths, budget);
      if (found) return this.withFewerLongLists(lengths) ?? found;
    }
    // A fault that persists from some rank up shows at a high rank, however the steps arrive at that number.
    const atRank = (rank: number): Refuted | undefined =>
      this.atLengths(openRanks(space, rank), new Budget(STEPS_PER_COUNT), rank);
    const rank = leastFailing(space.bounds.rank, RANKS, atRank);
    return rank === undefined ? undefined : (this.withFewerLongLists(openRanks(space, rank)) ?? atRank(rank));
  }

  counts(): Refuted | undefined {
    const { counts, lengths } = this.boundaries;
    const tried = [...new Set([...COUNTS, ...counts, ...lengths])].filter((count) => count <= HIGHEST_BOUNDARY);
    const count = leastFailing(this.space.bounds.variadicOperands, tried, (each) => this.atCount(each));
    return count === undefined ? undefined : this.atCount(count);
  }

  /** An operator may take one operand per dimension, so for small counts the rank bound is raised to the count. */
  private atCount(count: number): Refuted | undefined {
    const { bounds } = this.space;
    const rank = count <= MAX_SOLVED_RANK ? Math.max(bounds.rank, count) : bounds.rank;
    const upTo = (limit: number): Refuted | undefined =>
      this.among(withCount(this.space, count, boundsFor(limit)), new Budget(STEPS_PER_COUNT));
    // A fault may need both this count and a rank that the steps single out.
    const boundary = this.boundaries.ranks.findLast((each) => rank < each && each <= HIGHEST_RANK);
    return upTo(rank) ?? (boundary === undefined ? undefined : upTo(boundary));
  }

  private atLengths(lengths: Lengths, budget: Budget, rank = rankOf(lengths)): Refuted | undefined {
    return this.among(withLengths(this.space, lengths, boundsFor(Math.max(this.space.bounds.rank, rank))), budget);
  }

  /** Drops each long list that the fault doesn't need. It may have needed only the higher bound on outputs. */
  private withFewerLongLists(lengths: Lengths): Refuted | undefined {
    const budget = new Budget(STEPS_PER_TRY);
    let needed = lengths;
    let best: Refuted | undefined;
    for (const length of lengths) {
      const others = needed.filter((other) => other !== length);
      const found = this.atLengths(others, budget, rankOf(lengths));
      if (found) [needed, best] = [others, found];
    }
    return best;
  }

  private among(space: CallSpace, budget: Budget): Refuted | undefined {
    const refuted = new Map(this.refuted);
    const isDone = (): boolean => refuted.size > this.refuted.size;
    exploreCalls(space, { budget, isDone }, ({ finder, run }) => {
      const claims = new Claims(space, finder, refuted);
      claims.tableHolds(run({ fault: claims.noFault }));
    });
    return isDone() ? refuted : undefined;
  }
}

/**
 * Adds counterexamples past the bounds to `refuted`. It continues after the first, because a baseline may suppress that
 * finding. Finding none proves nothing.
 */
export function counterexamplesAbove(space: CallSpace, refuted: Refuted, onlyCounts = false): void {
  const search = new PastBoundsSearch(space, refuted);
  const exhaust = (find: () => Refuted | undefined): void => {
    for (let found = find(); found; found = find()) for (const entry of found) refuted.set(...entry);
  };
  if (!onlyCounts) exhaust(() => search.ranks());
  if (isVariadic(space.operator)) exhaust(() => search.counts());
}
