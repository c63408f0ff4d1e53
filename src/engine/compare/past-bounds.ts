// Two sets of steps are first proved equal for lists of any length. Where that fails, they are compared within the
// bounds, and then at each higher rank, length and count that either side or the failed proof points to.

import { boundsFor } from '../../model/report.js';
import { type CustomClaim, holdsWithoutBounds } from '../prove/all-ranks.js';
import { type BoundaryValues, boundaryValues } from '../prove/boundary-values.js';
import type { CallSpace } from '../prove/calls.js';
import { Gaps } from '../prove/gaps.js';
import { grownCalls, withLongerList } from '../prove/grow.js';
import { boundOf, countsOf, isVariadic, lengthsOf, withCount, withSomeLength } from '../prove/lengths.js';
import { areEqualLong } from '../ranks/lists.js';
import { MAX_LIST_LENGTH } from '../run/limits.js';
import { Budget } from '../solver/budget.js';
import { not } from '../solver/logic.js';
import { EASY_STEPS, search } from '../solver/search.js';
import type { Store } from '../solver/store.js';
import { FALSE, type Term, TRUE } from '../solver/term.js';
import type { Unknowns } from '../symbolic/unknowns.js';
import { listOf, MAX_OPEN_LENGTH } from '../symbolic/values.js';
import { acceptedCalls } from '../vectors/accepted.js';
import { type Comparison, type Direction, differenceIn } from './comparison.js';
import { presenceOfArguments, requireTypes } from './signatures.js';

/** At most this many values are tried of each kind: ranks, lengths and counts. */
const MAX_TRIES = 12;
/** The rank bound is set this far above the rank being tried, since another operand may need a higher rank still. */
const RANKS_BESIDE = 4;
/** The solver is not used for sizes above this. They are tried only with grown calls on the interpreter. */
const MAX_SOLVED_SIZE = 256;
const CALLS_TO_GROW = 2;

function agreement({ first, second, compares }: Direction): CustomClaim {
  return {
    acceptsNone: ({ outputs, executor }, { unknowns, facts, run }) => {
      for (const [condition, span] of presenceOfArguments(unknowns, first.operator, second))
        executor.context.require(condition, span);
      requireTypes(unknowns, second.operator, executor);
      const others = run(second.operator).outputs;
      if (!compares) return FALSE;
      // The proof uses one arbitrary output for all those past the table's rows, so it can't compare how many there
      // are.
      const rows = Math.min(...[first, second].map(({ operator }) => operator.table?.outputs.length ?? 0));
      return outputs.length > rows ? TRUE : not(areEqualLong(facts, listOf(outputs), listOf(others)));
    },
  };
}

/**
 * Tries to prove for all ranks that `first` never breaks and that `second` agrees with it, and returns undefined if so.
 * Otherwise it returns ranks, lengths and counts past the bounds at which the proof left a question open.
 */
function leftOpen(direction: Direction, steps: number): BoundaryValues | undefined {
  const { space, compares } = direction;
  const open: Record<keyof BoundaryValues, number[]> = { ranks: [], counts: [], lengths: [], others: [] };
  const inspect = (store: Store, unknowns: Unknowns): void => {
    const least = (term: Term, bound: number): number[] =>
      store.tentatively(() => {
        const isPossible =
          store.restrict(term, bound + 1, term.hi) && search(store, undefined, EASY_STEPS) === 'possible';
        return isPossible ? [term.lo] : [];
      });
    for (const length of lengthsOf(space, unknowns))
      open[length.isRank ? 'ranks' : 'lengths'].push(...least(length.term, boundOf(space, length)));
    for (const term of countsOf(space, unknowns)) open.counts.push(...least(term, space.bounds.variadicOperands));
  };
  const holds = holdsWithoutBounds(space, { budget: new Budget(steps), inspect, claim: agreement(direction) });
  // The proof covers only the lower end of a data-dependent size, so it says nothing about the upper end.
  return holds && compares !== 'max' ? undefined : open;
}

/** Merges the sizes that the proof leaves open with both sides' boundary values. Undefined if the proof succeeds. */
export function numbersToTry(direction: Direction, proofSteps: number): BoundaryValues | undefined {
  const open = leftOpen(direction, proofSteps);
  if (!open) return undefined;
  const [ours, theirs] = [boundaryValues(direction.first), boundaryValues(direction.second)];
  const merged = (kind: keyof BoundaryValues): number[] => {
    const numbers = new Set([open, ours, theirs].flatMap((each) => each[kind]).filter((n) => n <= MAX_LIST_LENGTH));
    // A boundary value that only one side has is the likeliest to show a difference, so it is sorted first.
    const isShared = (n: number): number => Number(ours[kind].includes(n) && theirs[kind].includes(n));
    return [...numbers].sort((a, b) => isShared(a) - isShared(b) || a - b);
  };
  return { ranks: merged('ranks'), counts: merged('counts'), lengths: merged('lengths'), others: merged('others') };
}

/** Compares the two sides at each of these sizes past the bounds. Finding no difference proves nothing. */
export function searchPastBounds(
  comparison: Comparison,
  direction: Direction,
  { ranks, counts, lengths }: BoundaryValues,
  steps: number,
): void {
  const { space } = direction;
  const follow = (space: CallSpace, idealSize: number): void => {
    const search = { budget: new Budget(steps), gaps: new Gaps(), mergesFreely: true, outputCounts: [], idealSize };
    comparison.follow({ ...direction, space }, search);
  };
  const above = (numbers: readonly number[], bound: number): number[] =>
    numbers.filter((number) => bound < number && number <= MAX_SOLVED_SIZE).slice(0, MAX_TRIES);
  for (const size of new Set([...above(ranks, space.bounds.rank), ...above(lengths, space.bounds.listLength)]))
    follow(withSomeLength(space, size, { ...boundsFor(size + RANKS_BESIDE), outputs: space.bounds.outputs }), size);
  if (!isVariadic(space.operator)) return;
  for (const count of above(counts, space.bounds.variadicOperands)) follow(withCount(space, count), 1);
}

/** Tries sizes that are too large for the prover, by growing accepted calls and running them on the interpreter. */
export function tryGrownCalls(
  comparison: Comparison,
  { space, first, second }: Direction,
  numbers: readonly BoundaryValues[],
): void {
  const large = (sizes: readonly number[]): number[] =>
    [...new Set(sizes)].filter((size) => size > MAX_OPEN_LENGTH).slice(0, MAX_TRIES);
  const ranks = large(numbers.flatMap((each) => each.ranks));
  const lengths = large(numbers.flatMap((each) => [...each.counts, ...each.lengths]));
  if (ranks.length + lengths.length === 0) return;
  const agreed = acceptedCalls(space).filter((call) => !differenceIn(first, second, call));
  const grown = agreed
    .slice(0, CALLS_TO_GROW)
    .flatMap((call) => [
      ...ranks.flatMap((rank) => [...call.args.keys()].flatMap((name) => [...grownCalls(call, name, rank)])),
      ...lengths.flatMap((length) => withLongerList(call, length)),
    ]);
  for (const call of grown) comparison.tries(call);
}
