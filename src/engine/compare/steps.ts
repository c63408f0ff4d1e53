// Two sets of steps are first proved equal for lists of any length. Where that fails, they are compared within the
// bounds, and then at each higher rank, length and count that either side or the failed proof points to.
import { isEqual } from '../../base/deep-equal.js';
import { formatOf } from '../../model/number-formats.js';
import { type Bounds, boundsFor } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import { usesBetween } from '../../model/steps.js';
import { type CustomClaim, holdsWithoutBounds } from '../prove/all-ranks.js';
import { type BoundaryValues, boundaryValues } from '../prove/boundary-values.js';
import { type CallSpace, type Gap, Gaps, STEPS_AFTER_FAILURE, spaceOf } from '../prove/calls.js';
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
import { variedCalls } from '../vectors/accepted.js';
import { type Compared, Comparison, type Direction, differenceIn } from './comparison.js';
import { commonUniverse, differingDefaults, requirePresence, requireTypes, type Side } from './signatures.js';

interface StepComparison extends Compared {
  /** True if the two sides were not proved equal for all ranks, so past the bounds only some calls were compared. */
  readonly bounded: boolean;
}

/** The budgets, in steps, for the all-ranks proof and for the search at each size past the bounds. */
export interface Effort {
  readonly proof: number;
  readonly perNumber: number;
  /** Leaves out the calls that our side rejects. */
  readonly oneWay?: boolean;
}

const STEPS_PER_DIRECTION = 40_000_000;
/** The interpreter is slow on a call with more outputs. The solver finds a limit on their count without a sample. */
const MAX_SAMPLED_OUTPUTS = 1024;
/** The proof's budget is small: a successful proof mostly needs far less, and a failed one is wasted work. */
export const USUAL_EFFORT: Effort = { proof: 50_000, perNumber: 400_000 };

/** A direction that could not be proved for all ranks, with the sizes at which to look for a difference. */
interface OpenDirection extends Direction {
  readonly numbers: BoundaryValues;
}

/** At most this many values are tried of each kind: ranks, lengths and counts. */
const MAX_TRIES = 12;
/** The rank bound is set this far above the rank being tried, since another operand may need a higher rank still. */
const RANKS_BESIDE = 4;
/** A rank, length or count above this is too costly for the solver, so a known call is padded to it and run instead. */
const MAX_SOLVED_SIZE = 256;
const CALLS_TO_GROW = 2;

function agreement({ first, second, compares }: Direction): CustomClaim {
  return {
    acceptsNone: ({ outputs, executor }, { unknowns, facts, run }) => {
      requirePresence(unknowns, first, second, executor.context);
      requireTypes(unknowns, second.operator, executor.context);
      const others = run(second.operator).outputs;
      if (!compares) return FALSE;
      // The proof uses one arbitrary output for all those past the table's rows, so it can't compare their counts.
      const rows = Math.min(...[first, second].map(({ operator }) => operator.table?.outputs.length ?? 0));
      return outputs.length > rows ? TRUE : not(areEqualLong(facts, listOf(outputs), listOf(others)));
    },
  };
}

/**
 * Tries to prove for all ranks that `first` never breaks and that `second` agrees with it, and returns undefined if so.
 * Otherwise it returns both sides' boundary values, with the sizes past the bounds that the proof left open.
 */
function numbersToTry(direction: Direction, steps: number): BoundaryValues | undefined {
  const { space, compares } = direction;
  const open: Record<keyof BoundaryValues, number[]> = { ranks: [], counts: [], lengths: [], others: [] };
  const inspect = (store: Store, unknowns: Unknowns): void => {
    const least = (term: Term, bound: number): number[] =>
      store.tentatively(() => {
        if (!store.restrict(term, bound + 1, term.hi)) return [];
        return search(store, undefined, EASY_STEPS) === 'possible' ? [term.lo] : [];
      });
    for (const length of lengthsOf(space, unknowns))
      open[length.isRank ? 'ranks' : 'lengths'].push(...least(length.term, boundOf(space, length)));
    for (const term of countsOf(space, unknowns)) open.counts.push(...least(term, space.bounds.variadicOperands));
  };
  const holds = holdsWithoutBounds(space, { budget: new Budget(steps), inspect, claim: agreement(direction) });
  // The proof covers only the lower end of a data-dependent size, so it says nothing about the upper end.
  if (holds && compares !== 'max') return undefined;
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
function searchPastBounds(comparison: Comparison, direction: OpenDirection, steps: number): void {
  const { space } = direction;
  const { ranks, counts, lengths } = direction.numbers;
  const follow = (space: CallSpace, idealSize: number): void =>
    comparison.follow({ ...direction, space, idealSize, budget: new Budget(steps), gaps: new Gaps() });
  const above = (numbers: readonly number[], bound: number): number[] =>
    numbers.filter((number) => bound < number && number <= MAX_SOLVED_SIZE).slice(0, MAX_TRIES);
  for (const size of new Set([...above(ranks, space.bounds.rank), ...above(lengths, space.bounds.listLength)]))
    follow(withSomeLength(space, size, { ...boundsFor(size + RANKS_BESIDE), outputs: space.bounds.outputs }), size);
  if (!isVariadic(space.operator)) return;
  for (const count of above(counts, space.bounds.variadicOperands)) follow(withCount(space, count), 1);
}

/** Tries sizes that are too large for the prover, by growing accepted calls and running them on the interpreter. */
function tryGrownCalls(comparison: Comparison, open: readonly OpenDirection[]): void {
  const large = (sizes: readonly number[]): number[] =>
    [...new Set(sizes)].filter((size) => size > MAX_OPEN_LENGTH).slice(0, MAX_TRIES);
  const ranks = large(open.flatMap(({ numbers }) => numbers.ranks));
  const lengths = large(open.flatMap(({ numbers }) => [...numbers.counts, ...numbers.lengths]));
  if (ranks.length + lengths.length === 0) return;
  const { space, first, second } = open[0] as Direction;
  const agreed = variedCalls(space).filter((call) => !differenceIn(first, second, call));
  for (const call of agreed.slice(0, CALLS_TO_GROW)) {
    const higher = ranks.flatMap((rank) => [...call.args.keys()].flatMap((name) => [...grownCalls(call, name, rank)]));
    const longer = lengths.flatMap((length) => withLongerList(call, length));
    for (const grown of [...higher, ...longer]) comparison.tries(grown);
  }
}

/** Returns a reason why identical steps might mean different things in the two sources, if there is one. */
function universeGap(ours: Universe, theirs: Universe): string | undefined {
  const isAlike = (type: string): boolean =>
    isEqual(formatOf(type, ours.numberFormats), formatOf(type, theirs.numberFormats));
  if (!ours.dataTypes.every(isAlike)) return 'the two sources give a data type different number formats';
  return isEqual(ours.limits, theirs.limits) ? undefined : 'the two sources set different limits on dimensions';
}

/** Compares two algorithms for one operator, over the calls with named arguments that both can take. */
export function compareSteps(ours: Side, theirs: Side, bounds: Bounds, effort: Effort = USUAL_EFFORT): StepComparison {
  const { oneWay = false } = effort;
  const { span } = ours.operator;
  const undecided = (gap: Gap): StepComparison => ({ differences: [], gaps: [gap], bounded: true });
  const universe = commonUniverse(ours, theirs);
  if (universe.dataTypes.length === 0)
    return undecided({ reason: 'the two sources have no data type in common', span });
  const hasRanges = [ours, theirs].some(({ operator }) => usesBetween(operator.algorithm.body));
  const directions: Direction[] = [];
  for (const first of oneWay ? [ours] : [ours, theirs]) {
    const second = first === ours ? theirs : ours;
    const explicit = differingDefaults(first.operator, second.operator);
    if ('reason' in explicit) return undecided(explicit);
    const space = { ...spaceOf(universe, first.operator, bounds), explicit };
    directions.push({ space, first, second, compares: first === ours ? 'min' : undefined });
    if (first === ours && hasRanges) directions.push({ space, first, second, compares: 'max' });
  }

  const gaps = new Gaps();
  gaps.add(universeGap(universe, theirs.universe), span);
  const comparison = new Comparison(ours, theirs);
  const open = directions.flatMap((direction) => {
    const numbers = numbersToTry(direction, effort.proof);
    return numbers ? [{ ...direction, numbers }] : [];
  });
  for (const direction of open) {
    const counts = [...new Set(Object.values(direction.numbers).flat())];
    const outputCounts = counts.filter((count) => bounds.outputs < count && count <= MAX_SAMPLED_OUTPUTS);
    const budget = new Budget(STEPS_PER_DIRECTION);
    // A decomposition that differs has failed already, so little more is spent on its other differences.
    const isDone = (): boolean => oneWay && comparison.differences.length > 0 && budget.spent > STEPS_AFTER_FAILURE;
    comparison.follow({ ...direction, budget, gaps, mergesFreely: false, outputCounts, isDone });
  }
  // The searches past the bounds come last, so that a step which also differs within them gets a small example.
  for (const direction of open) searchPastBounds(comparison, direction, effort.perNumber);
  tryGrownCalls(comparison, open);

  return { differences: comparison.differences, gaps: gaps.all, bounded: open.length > 0 };
}
