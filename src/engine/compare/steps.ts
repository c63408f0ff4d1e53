import { printExactJson } from '../../base/exact-json.js';
import { formatOf } from '../../model/number-formats.js';
import type { Bounds } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import { usesBetween } from '../../model/steps.js';
import { valuesEqual } from '../../model/value.js';
import { spaceOf } from '../prove/calls.js';
import { type Gap, Gaps } from '../prove/gaps.js';
import { Budget } from '../solver/budget.js';
import { Comparison, type Difference, type Direction } from './comparison.js';
import { numbersToTry, searchPastBounds, tryGrownCalls } from './past-bounds.js';
import { commonUniverse, differingDefaults, type Side } from './signatures.js';

interface StepComparison {
  readonly differences: readonly Difference[];
  readonly gaps: readonly Gap[];
  /** True if the two sides were not proved equal for all ranks, so past the bounds only some calls were compared. */
  readonly bounded: boolean;
}

/** The budgets, in steps, for the all-ranks proof and for the search at each size past the bounds. */
export interface Effort {
  readonly proof: number;
  readonly perNumber: number;
}

const STEPS_PER_DIRECTION = 40_000_000;
/** The interpreter is slow on a call with more outputs. The solver finds a limit on their count without a sample. */
const MAX_SAMPLED_OUTPUTS = 1024;
/** The proof's budget is small: a successful proof mostly needs far less, and a failed one is wasted work. */
const USUAL_EFFORT: Effort = { proof: 50_000, perNumber: 400_000 };

/** Returns a reason why identical steps might mean different things in the two sources, if there is one. */
function universeGap(ours: Universe, theirs: Universe): string | undefined {
  const formatsIn = ({ numberFormats }: Universe): string =>
    printExactJson(ours.dataTypes.map((dataType) => formatOf(dataType, numberFormats)));
  if (formatsIn(ours) !== formatsIn(theirs)) return 'the two sources give a data type different number formats';
  const otherLimits = Object.entries(theirs.limits).some(
    ([name, limit]) => !valuesEqual(Reflect.get(ours.limits, name), limit),
  );
  return otherLimits ? 'the two sources set different limits on dimensions' : undefined;
}

/** Compares two algorithms for one operator, over the calls with named arguments that both can take. */
export function compareSteps(ours: Side, theirs: Side, bounds: Bounds, effort: Effort = USUAL_EFFORT): StepComparison {
  const { span } = ours.operator;
  const undecided = (gap: Gap): StepComparison => ({ differences: [], gaps: [gap], bounded: true });
  const universe = commonUniverse(ours, theirs);
  if (universe.dataTypes.length === 0)
    return undecided({ reason: 'the two sources have no data type in common', span });
  const hasRanges = [ours, theirs].some(({ operator }) => usesBetween(operator.algorithm.body));
  const directions: Direction[] = [];
  for (const first of [ours, theirs]) {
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
    return numbers ? [{ direction, numbers }] : [];
  });
  for (const { direction, numbers } of open) {
    const outputCounts = [...new Set(Object.values(numbers).flat())].filter(
      (count) => bounds.outputs < count && count <= MAX_SAMPLED_OUTPUTS,
    );
    const budget = new Budget(STEPS_PER_DIRECTION);
    comparison.follow(direction, { budget, gaps, mergesFreely: false, outputCounts });
  }
  // The searches past the bounds come last, so that a step which also differs within them gets a small example.
  for (const { direction, numbers } of open) searchPastBounds(comparison, direction, numbers, effort.perNumber);
  const sizes = open.map(({ numbers }) => numbers);
  if (open[0]) tryGrownCalls(comparison, open[0].direction, sizes);

  return { differences: comparison.differences, gaps: gaps.all, bounded: open.length > 0 };
}
