// Searches for counterexamples past the bounds, for operators that the all-ranks proof could not prove. The bounded
// prover runs again at the lengths which that proof left open, and at the boundary values in the steps.
import { type Bounds, boundsFor } from '../../model/report.js';
import { Budget } from '../solver/budget.js';
import { all, any, atMost, below, equal } from '../solver/logic.js';
import { EASY_STEPS, search } from '../solver/search.js';
import type { Store } from '../solver/store.js';
import { constant } from '../solver/term.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import { MAX_OPEN_LENGTH } from '../symbolic/values.js';
import { inspectOpenClaims } from './all-ranks.js';
import { boundaryValues } from './boundary-values.js';
import { type CallSpace, type Calls, exploreCalls } from './calls.js';
import { Claims, type Counterexample, type Refuted } from './claims.js';
import { firstWhere } from './curves.js';
import { Gaps } from './gaps.js';
import { isVariadic, type Length, lengthsOf, takesOperands } from './lengths.js';

/** Every rank up to this may be tried. Above it, the prover needs a separate path for each length of a list. */
const HIGHEST_RANK = MAX_OPEN_LENGTH;
/** A boundary value above this is not tried as a rank or a count, since it would exceed the budget. */
const HIGHEST_BOUNDARY = 20_000;
/** These counts of operands are always tried. The high ones can make a sum or a product overflow. */
const COUNTS = [5, 6, 7, 8, 16, 64, 512, 4096];
/** Besides the shortest lengths that the all-ranks proof left open, the shortest from each of these up are tried. */
const STARTS = [16, 50];
const MAX_TRIES = 8;
const STEPS_PER_COUNT = 400_000;
const MAX_SOLVED_RANK = 16;
const STEPS_PER_TRY = 1_000_000;
/** All the tries at boundary values and at intermediate ranks share this budget. */
const STEPS_PER_SWEEP = 1_500_000;

/** The ranks and list lengths that one try fixes. It lists only those that are above their bounds. */
type Lengths = readonly { readonly name: string; readonly isRank: boolean; readonly value: number }[];

/** Finds the shortest lengths that the store allows, such that one is above its bound and is at least `start`. */
function shortest({ bounds }: CallSpace, store: Store, lengths: readonly Length[], start: number): Lengths | undefined {
  const boundOf = (isRank: boolean): number => (isRank ? bounds.rank : bounds.listLength);
  const upTo = (limit: number): Lengths | undefined =>
    store.tentatively(() => {
      const above = lengths.map(({ term, isRank }) => below(constant(Math.max(boundOf(isRank), start - 1)), term));
      const short = lengths.map(({ term, isRank }) => atMost(term, constant(isRank ? limit : 2 * limit)));
      if (!store.assume(all([any(above), ...short])) || search(store, undefined, EASY_STEPS) !== 'possible')
        return undefined;
      const values = lengths.map(({ name, isRank, term }) => ({ name, isRank, value: term.lo }));
      return values.filter(({ isRank, value }) => value > boundOf(isRank));
    });
  const highest = Math.max(HIGHEST_RANK, start);
  let best = upTo(highest);
  for (let [lo, hi] = [1, highest]; best && lo < hi; ) {
    const middle = Math.floor((lo + hi) / 2);
    const found = upTo(middle);
    if (found) [best, hi] = [found, middle];
    else lo = middle + 1;
  }
  return best;
}

const rankOf = (lengths: Lengths): number =>
  Math.max(...lengths.map(({ isRank, value }) => (isRank ? value : Math.ceil(value / 2))));

/** Lists the lengths that the all-ranks proof leaves open. Undefined if it proves every claim not yet refuted. */
function lengthsToTry(
  space: CallSpace,
  operator: Runnable,
  refuted: Refuted,
  boundaries: readonly number[],
): Lengths[] | undefined {
  const starts = [0, ...STARTS, ...boundaries];
  const byStart = starts.map(() => new Map<string, Lengths>());
  const holds = inspectOpenClaims(
    space,
    operator,
    (store, unknowns) => {
      for (const [at, start] of starts.entries()) {
        const lengths = shortest(space, store, lengthsOf(space, unknowns), start);
        if (!lengths?.length) continue;
        const key = JSON.stringify(lengths);
        if (!byStart.some((known) => known.has(key))) byStart[at]?.set(key, lengths);
      }
    },
    undefined,
    refuted,
  );
  if (holds) return undefined;
  const tries = byStart.flatMap((known) => [...known.values()]).slice(0, MAX_TRIES);
  return tries.sort((a, b) => rankOf(a) - rankOf(b));
}

/** Gives this rank to each input whose cell has no maximum. It is used when the all-ranks proof suggests nothing. */
function openRanks({ table }: Runnable, value: number): Lengths {
  const open = (table?.inputs ?? []).filter(
    ({ ranks }) => ranks.kind === 'same' || (ranks.kind === 'range' && ranks.max === undefined),
  );
  return open.map(({ name, variadic }) => ({
    name: variadic ? `${name}[0]` : name,
    isRank: true,
    value,
  }));
}

/** Scales `lengths` down to each lower rank above the bound, lowest first. A list of pairs shrinks by two per rank. */
function lowered({ bounds }: CallSpace, lengths: Lengths): Lengths[] {
  const top = Math.max(...lengths.map(({ value }) => (value > HIGHEST_RANK ? Math.ceil(value / 2) : value)));
  const each = Array.from({ length: Math.max(0, top - bounds.rank - 1) }, (_, at) =>
    lengths
      .map((length) => ({ ...length, value: length.value - (at + 1) * (length.value > HIGHEST_RANK ? 2 : 1) }))
      .filter(({ isRank, value }) => value > (isRank ? bounds.rank : bounds.listLength)),
  );
  return each.filter((lower) => lower.length > 0).reverse();
}

/** Each search returns the known counterexamples plus a new one, or undefined if it finds no new one. */
class PastBoundsSearch {
  constructor(
    private readonly space: CallSpace,
    private readonly operator: Runnable,
    private readonly refuted: Refuted,
    private readonly boundaries = boundaryValues(space.universe, operator),
  ) {}

  ranks(): Refuted | undefined {
    const { space, operator, boundaries } = this;
    const high = [...new Set([...boundaries.ranks, ...boundaries.lengths])].filter(
      (rank) => HIGHEST_RANK < rank && rank <= HIGHEST_BOUNDARY,
    );
    const shown = lengthsToTry(space, operator, this.refuted, high);
    if (!shown) return undefined;
    const sweep = new Budget(STEPS_PER_SWEEP);
    const top = shown.findLast((lengths) => rankOf(lengths) <= HIGHEST_RANK) ?? openRanks(operator, HIGHEST_RANK);
    const boundaryRanks = boundaries.ranks.filter((rank) => space.bounds.rank < rank && rank <= HIGHEST_BOUNDARY);
    const tries = [
      ...shown.map((lengths) => ({ lengths, budget: new Budget(STEPS_PER_TRY) })),
      ...boundaryRanks.map((rank) => ({ lengths: openRanks(operator, rank), budget: sweep })),
      // The all-ranks proof knows too little of sums and products to name the failing rank, so each rank is tried.
      ...lowered(space, top).map((lengths) => ({ lengths, budget: sweep })),
    ];
    for (const { lengths, budget } of tries) {
      const found = budget.exhausted || lengths.length === 0 ? undefined : this.atLengths(lengths, budget);
      if (found) return this.withFewerLongLists(lengths) ?? found;
    }
    return undefined;
  }

  counts(): Refuted | undefined {
    const { counts, lengths } = this.boundaries;
    let fewer = this.space.bounds.variadicOperands;
    for (const count of [...new Set([...COUNTS, ...counts, ...lengths])].sort((a, b) => a - b)) {
      if (count <= fewer || count > HIGHEST_BOUNDARY) continue;
      if (this.atCount(count)) return this.atCount(firstWhere(fewer, count, (other) => !!this.atCount(other)));
      fewer = count;
    }
    return undefined;
  }

  /** An operator may take one operand per dimension, so for small counts the rank bound is raised to the count. */
  private atCount(count: number): Refuted | undefined {
    const { bounds, parameters } = this.space;
    const rank = count <= MAX_SOLVED_RANK ? Math.max(bounds.rank, count) : bounds.rank;
    return this.among(
      { ...boundsFor(rank), moreOperands: [count] },
      new Budget(STEPS_PER_COUNT),
      ({ path, unknowns }) => {
        const lists = parameters.filter(takesOperands).map(({ name }) => unknowns.given.get(name)?.value);
        if (!lists.some((list) => list?.kind === 'list' && list.length.lo === count)) path.abandon();
      },
    );
  }

  private atLengths(lengths: Lengths, budget: Budget, rank = rankOf(lengths)): Refuted | undefined {
    const { space } = this;
    return this.among(boundsFor(Math.max(space.bounds.rank, rank)), budget, ({ path, unknowns }) => {
      for (const { name, term, isRank } of lengthsOf(space, unknowns)) {
        const wanted = lengths.find((length) => length.name === name);
        const bound = isRank ? space.bounds.rank : space.bounds.listLength;
        path.assume(wanted ? equal(term, constant(wanted.value)) : atMost(term, constant(bound)));
      }
    });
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

  private among(bounds: Bounds, budget: Budget, narrow: (calls: Calls) => void): Refuted | undefined {
    const { space, operator } = this;
    const refuted = new Map(this.refuted);
    const claims = new Claims(space.universe, operator, new Gaps(), refuted);
    const isDone = (): boolean => refuted.size > this.refuted.size;
    exploreCalls({ ...space, bounds }, { budget, isDone }, (calls) => {
      const { unknowns, finder, watchedBy } = calls;
      narrow(calls);
      const context = watchedBy({ fault: (fault, span, fact) => claims.noFault(finder, fault, span, fact) });
      claims.tableHolds(finder, runOperator(context, operator, unknowns.bind(operator.parameters)));
    });
    return isDone() ? refuted : undefined;
  }
}

/**
 * Adds counterexamples past the bounds to `refuted`. It continues after the first, because a baseline may suppress that
 * finding. Finding none proves nothing.
 */
export function counterexamplesAbove(
  space: CallSpace,
  operator: Runnable,
  refuted: Refuted = new Map(),
  onlyCounts = false,
): Counterexample[] {
  const search = new PastBoundsSearch(space, operator, refuted);
  const add = (found: Refuted | undefined): boolean => {
    for (const [claim, counterexample] of found ?? []) refuted.set(claim, counterexample);
    return found !== undefined;
  };
  for (let more = !onlyCounts; more; ) more = add(search.ranks());
  for (let more = isVariadic(operator); more; ) more = add(search.counts());
  return [...refuted.values()];
}
