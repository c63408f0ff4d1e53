// Two sets of steps are first proved equal for lists of any length. Where that fails, they are compared within the
// bounds, and then at each higher rank, length and count that either side or the failed proof points to.
import type { Call } from '../../model/call.js';
import { type Bounds, boundsFor } from '../../model/report.js';
import { isList } from '../../model/value.js';
import { inspectOpenClaims, type OtherClaim } from '../prove/all-ranks.js';
import type { CallSpace, Calls } from '../prove/calls.js';
import { Gaps } from '../prove/gaps.js';
import { grownCalls } from '../prove/grow.js';
import { isVariadic, lengthsOf, takesOperands } from '../prove/lengths.js';
import { type PointedTo, pointedTo } from '../prove/pointed-to.js';
import { areEqualLong } from '../ranks/lists.js';
import { MAX_LIST_LENGTH } from '../run/limits.js';
import { Budget } from '../solver/budget.js';
import { equal, not } from '../solver/logic.js';
import { EASY_STEPS, search } from '../solver/search.js';
import type { Store } from '../solver/store.js';
import { constant, FALSE, type Term, TRUE } from '../solver/term.js';
import type { Unknowns } from '../symbolic/unknowns.js';
import { listOf, MAX_OPEN_LENGTH } from '../symbolic/values.js';
import { acceptedCalls } from '../vectors/accepted.js';
import { type Comparison, type Direction, differenceIn } from './comparison.js';
import { presenceOfArguments, requireTypes } from './signatures.js';

/** Of each kind of number. */
const MAX_TRIES = 12;
/** A high rank may need a still higher one beside it. */
const RANKS_BESIDE = 4;
/** Past this, only the interpreter tries calls. */
const MAX_SOLVED_SIZE = 256;
const CALLS_TO_GROW = 2;

function agreement({ first, second, compares }: Direction, steps: number): OtherClaim {
  return {
    narrow: (_, { context }) => context.path.store.budget.cutTo(steps),
    acceptsNone: ({ outputs, executor }, { unknowns, facts, run }) => {
      for (const [condition, span] of presenceOfArguments(unknowns, first.operator, second))
        executor.context.require(condition, span);
      requireTypes(unknowns, second.operator, executor);
      const others = run(second.operator).outputs;
      if (!compares) return FALSE;
      // One output past the table's rows stands for all that are, and so hides their count.
      const rows = Math.min(...[first, second].map(({ operator }) => operator.table?.outputs.length ?? 0));
      return outputs.length > rows ? TRUE : not(areEqualLong(facts, listOf(outputs), listOf(others)));
    },
  };
}

/** The count of operands in each variadic input. */
function countsOf({ parameters }: CallSpace, { given }: Unknowns): Term[] {
  return parameters.filter(takesOperands).flatMap(({ name }) => {
    const value = given.get(name)?.value;
    return value?.kind === 'list' ? value.length : [];
  });
}

/**
 * Undefined if `first` never breaks, and `second` gives the same for each call that it accepts. Otherwise, for each
 * question that the proof leaves open, the least that each length or count past its bound can be.
 */
function leftOpen(direction: Direction, steps: number): PointedTo | undefined {
  const { space, first, compares } = direction;
  const { rank, listLength, variadicOperands } = space.bounds;
  const open: Record<keyof PointedTo, number[]> = { ranks: [], counts: [], lengths: [], others: [] };
  const inspect = (store: Store, unknowns: Unknowns): void => {
    const least = (term: Term, bound: number): number[] =>
      store.tentatively(() => {
        const isPossible =
          store.restrict(term, bound + 1, term.hi) && search(store, undefined, EASY_STEPS) === 'possible';
        return isPossible ? [term.lo] : [];
      });
    for (const { term, isRank } of lengthsOf(space, unknowns))
      open[isRank ? 'ranks' : 'lengths'].push(...least(term, isRank ? rank : listLength));
    for (const term of countsOf(space, unknowns)) open.counts.push(...least(term, variadicOperands));
  };
  const holds = inspectOpenClaims(space, first.operator, inspect, agreement(direction, steps));
  // The proof follows only the lower end of a size that depends on the data.
  return holds && compares !== 'max' ? undefined : open;
}

/** What the proof leaves open, and what either side's steps and cells point to. Undefined if no call is left to try. */
export function numbersToTry(direction: Direction, proofSteps: number): PointedTo | undefined {
  const open = leftOpen(direction, proofSteps);
  if (!open) return undefined;
  const [ours, theirs] = [direction.first, direction.second].map(({ universe, operator }) =>
    pointedTo(universe, operator),
  ) as [PointedTo, PointedTo];
  const merged = (kind: keyof PointedTo): number[] => {
    const numbers = new Set([open, ours, theirs].flatMap((each) => each[kind]).filter((n) => n <= MAX_LIST_LENGTH));
    // A number that only one side has is the likeliest to show a difference.
    const isShared = (n: number): number => Number(ours[kind].includes(n) && theirs[kind].includes(n));
    return [...numbers].sort((a, b) => isShared(a) - isShared(b) || a - b);
  };
  return { ranks: merged('ranks'), counts: merged('counts'), lengths: merged('lengths'), others: merged('others') };
}

/** Gives each rank and length a path on which it is `size`, if that is past its bound. */
function withLength(space: CallSpace, size: number, { path, unknowns }: Calls): void {
  const { rank, listLength } = space.bounds;
  const lengths = lengthsOf(space, unknowns).filter(({ isRank }) => size > (isRank ? rank : listLength));
  const chosen = lengths[path.choose(path.store.variable(0, lengths.length))] ?? path.abandon();
  path.assume(equal(chosen.term, constant(size)));
}

/** Finding no difference shows nothing. */
export function searchPastBounds(
  comparison: Comparison,
  direction: Direction,
  { ranks, counts, lengths }: PointedTo,
  steps: number,
): void {
  const { space } = direction;
  const follow = (bounds: Bounds, idealSize: number, narrow: (calls: Calls) => void): void => {
    const effort = { budget: new Budget(steps), gaps: new Gaps(), mergesFreely: true, outputCounts: [] };
    comparison.follow({ ...direction, space: { ...space, bounds } }, { ...effort, idealSize, narrow });
  };
  const above = (numbers: readonly number[], bound: number): number[] =>
    numbers.filter((number) => bound < number && number <= MAX_SOLVED_SIZE).slice(0, MAX_TRIES);
  for (const size of new Set([...above(ranks, space.bounds.rank), ...above(lengths, space.bounds.listLength)]))
    follow({ ...boundsFor(size + RANKS_BESIDE), outputs: space.bounds.outputs }, size, (calls) =>
      withLength(space, size, calls),
    );
  for (const count of isVariadic(direction.first.operator) ? above(counts, space.bounds.variadicOperands) : []) {
    follow({ ...space.bounds, moreOperands: [count] }, 1, ({ path, unknowns }) => {
      if (!countsOf(space, unknowns).some(({ lo }) => lo === count)) path.abandon();
    });
  }
}

/** The call with each of its lists in turn at this length. */
function withLongerList({ op, args }: Call, length: number): Call[] {
  return [...args].flatMap(([name, value]) => {
    const longer = isList(value) && Array.from({ length }, (_, at) => value[at] ?? value.at(-1) ?? 1);
    return longer ? [{ op, args: new Map(args).set(name, longer) }] : [];
  });
}

/** The prover does not merge long lists, so its searches may not reach far. The interpreter runs such calls quickly. */
export function tryGrownCalls(
  comparison: Comparison,
  { space, first, second }: Direction,
  numbers: readonly PointedTo[],
): void {
  const large = (sizes: readonly number[]): number[] =>
    [...new Set(sizes)].filter((size) => size > MAX_OPEN_LENGTH).slice(0, MAX_TRIES);
  const ranks = large(numbers.flatMap((each) => each.ranks));
  const lengths = large(numbers.flatMap((each) => [...each.counts, ...each.lengths]));
  if (ranks.length + lengths.length === 0) return;
  const agreed = acceptedCalls(space, first.operator).filter((call) => !differenceIn(first, second, call));
  const grown = agreed
    .slice(0, CALLS_TO_GROW)
    .flatMap((call) => [
      ...ranks.flatMap((rank) => [...call.args.keys()].flatMap((name) => [...grownCalls(call, name, rank)])),
      ...lengths.flatMap((length) => withLongerList(call, length)),
    ]);
  for (const call of grown) comparison.tries(call);
}
