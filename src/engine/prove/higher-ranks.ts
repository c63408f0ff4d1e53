// A claim that holds within the bounds but is not proved for all ranks may fail above them. The attempt at that proof
// shows which lengths to try, and the bounded prover tries them.
import { boundsFor } from '../../model/report.js';
import { Budget } from '../solver/budget.js';
import { all, any, atMost, below, equal } from '../solver/logic.js';
import { EASY_STEPS, search } from '../solver/search.js';
import type { Store } from '../solver/store.js';
import { constant } from '../solver/term.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import { MAX_OPEN_LENGTH } from '../symbolic/values.js';
import { inspectOpenClaims } from './all-ranks.js';
import { type CallSpace, exploreCalls } from './calls.js';
import { Claims, type Counterexample } from './claims.js';
import { Gaps } from './gaps.js';
import { type Length, lengthsOf } from './lengths.js';

/** The highest rank at which a fault is looked for. The prover does not merge longer lists. */
const HIGHEST_RANK = MAX_OPEN_LENGTH;
/** Where the attempt leaves any length open, it is also tried from these. */
const STARTS = [16, 50];
const MAX_TRIES = 8;
const STEPS_PER_TRY = 1_000_000;
/** For all the ranks in between together. */
const STEPS_PER_SWEEP = 1_500_000;

/** The lengths above the bounds that a call is to have. */
type Lengths = readonly { readonly name: string; readonly isRank: boolean; readonly value: number }[];

/** The shortest lists that the store allows, where one is above its bound and no shorter than `start`. */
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
  let best = upTo(HIGHEST_RANK);
  for (let [lo, hi] = [1, HIGHEST_RANK]; best && lo < hi; ) {
    const middle = Math.floor((lo + hi) / 2);
    const found = upTo(middle);
    if (found) [best, hi] = [found, middle];
    else lo = middle + 1;
  }
  return best;
}

const rankOf = (lengths: Lengths): number =>
  Math.max(...lengths.map(({ isRank, value }) => (isRank ? value : Math.ceil(value / 2))));

/** Undefined if no fault is left to find, as only an unread step stood in the way of the proof. */
function lengthsToTry(space: CallSpace, operator: Runnable): Lengths[] | undefined {
  const starts = [0, ...STARTS];
  const byStart = starts.map(() => new Map<string, Lengths>());
  const holds = inspectOpenClaims(space, operator, (store, unknowns) => {
    for (const [at, start] of starts.entries()) {
      const lengths = shortest(space, store, lengthsOf(space, unknowns), start);
      if (!lengths?.length) return;
      const key = JSON.stringify(lengths);
      if (!byStart.some((known) => known.has(key))) byStart[at]?.set(key, lengths);
    }
  });
  if (holds) return undefined;
  const tries = byStart.flatMap((known) => [...known.values()]).slice(0, MAX_TRIES);
  return tries.sort((a, b) => rankOf(a) - rankOf(b));
}

/** For an attempt that showed nothing: each input whose cell sets no end, at the highest rank. */
function openRanks({ table }: Runnable): Lengths {
  const open = (table?.inputs ?? []).filter(
    ({ ranks }) => ranks.kind === 'same' || (ranks.kind === 'range' && ranks.max === undefined),
  );
  return open.map(({ name, variadic }) => ({
    name: variadic ? `${name}[0]` : name,
    isRank: true,
    value: HIGHEST_RANK,
  }));
}

/** The same lists at each lower rank above the bound, lowest first. A list with two items for each dimension stays so. */
function lowered({ bounds }: CallSpace, lengths: Lengths): Lengths[] {
  const top = Math.max(...lengths.map(({ value }) => (value > HIGHEST_RANK ? Math.ceil(value / 2) : value)));
  const each = Array.from({ length: Math.max(0, top - bounds.rank - 1) }, (_, at) =>
    lengths
      .map((length) => ({ ...length, value: length.value - (at + 1) * (length.value > HIGHEST_RANK ? 2 : 1) }))
      .filter(({ isRank, value }) => value > (isRank ? bounds.rank : bounds.listLength)),
  );
  return each.filter((lower) => lower.length > 0).reverse();
}

function counterexamplesAt(
  space: CallSpace,
  operator: Runnable,
  lengths: Lengths,
  budget: Budget,
  rank = rankOf(lengths),
): Counterexample[] {
  const claims = new Claims(space.universe, operator, new Gaps());
  const bounds = {
    ...boundsFor(Math.max(space.bounds.rank, rank)),
    variadicOperands: space.bounds.variadicOperands,
  };
  const effort = { budget, isDone: () => claims.counterexamples.length > 0 };
  exploreCalls({ ...space, bounds }, effort, ({ path, unknowns, finder, watchedBy }) => {
    for (const { name, term, isRank } of lengthsOf(space, unknowns)) {
      const wanted = lengths.find((length) => length.name === name);
      const bound = isRank ? space.bounds.rank : space.bounds.listLength;
      path.assume(wanted ? equal(term, constant(wanted.value)) : atMost(term, constant(bound)));
    }
    const context = watchedBy({ fault: (fault, span, fact) => claims.noFault(finder, fault, span, fact) });
    claims.tableHolds(finder, runOperator(context, operator, unknowns.bind(operator.parameters)));
  });
  return claims.counterexamples;
}

/** A higher rank also raises the bound on outputs, so a fault that was found with a long list may not need it. */
function withFewerLongLists(space: CallSpace, operator: Runnable, lengths: Lengths): Counterexample[] | undefined {
  const budget = new Budget(STEPS_PER_TRY);
  let needed = lengths;
  let best: Counterexample[] | undefined;
  for (const length of lengths) {
    const others = needed.filter((other) => other !== length);
    const found = counterexamplesAt(space, operator, others, budget, rankOf(lengths));
    if (found.length > 0) [needed, best] = [others, found];
  }
  return best;
}

/** Finding none shows nothing. */
export function counterexamplesAbove(space: CallSpace, operator: Runnable): Counterexample[] {
  const shown = lengthsToTry(space, operator);
  if (!shown) return [];
  const sweep = new Budget(STEPS_PER_SWEEP);
  const tries = [
    ...shown.map((lengths) => ({ lengths, budget: new Budget(STEPS_PER_TRY) })),
    // The attempt can't tell which rank gives a sum or a product some value.
    ...lowered(space, shown.at(-1) ?? openRanks(operator)).map((lengths) => ({ lengths, budget: sweep })),
  ];
  for (const { lengths, budget } of tries) {
    const found = budget.exhausted ? [] : counterexamplesAt(space, operator, lengths, budget);
    if (found.length > 0) return withFewerLongLists(space, operator, lengths) ?? found;
  }
  return [];
}
