// Chooses the calls that an emulation is tested on.
import { bySize, type Call, dimensionsIn, tensorsIn } from '../../model/call.js';
import { binary, literal, variable } from '../../model/constructors.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../model/report.js';
import type { Expression, Step } from '../../model/steps.js';
import { spaceOf } from '../prove/calls.js';
import type { Runnable } from '../symbolic/run-operator.js';
import { variedCalls } from '../vectors/accepted.js';
import { answerTo, type Subject, whereOptionsMatter, withOptionsAlone, withShapes } from '../vectors/edits.js';

/** Code often loops over a rank or a count, so most calls keep to these. */
const USUAL_RANK = 4;
const USUAL_COUNT = 3;

/** Returns an operator that also rejects the calls that its table forbids, and those that fail one of the tests. */
export function requiring(operator: Runnable, tests: readonly Expression[] = []): Runnable {
  const steps = tests.map((test): Step => ({ kind: 'require', test, span: test.span }));
  const body = [...steps, ...operator.algorithm.body];
  return { ...operator, algorithm: { ...operator.algorithm, cellsRejectFirst: true, body } };
}

/** Yields the accepted calls that have one axis fewer, or in which a size and all its multiples are smaller. */
export function* smallerCalls(call: Call, subject: Subject, keepsRanks = false): Generator<Call> {
  const resized = (size: (n: number) => number): Call => {
    const number = (n: number): number => (n > 1 ? size(n) : n);
    return withShapes(call, (shape) => shape.map(number), number);
  };
  const sizes = [...new Set([...dimensionsIn(call), ...call.args.values()])].filter((size) => typeof size === 'number');
  const scaled = (to: number): Call[] =>
    sizes.flatMap((size) => {
      if (size <= to) return [];
      return [resized((n) => (n === size ? to : n)), resized((n) => (n % size === 0 ? (n / size) * to : n))];
    });
  // When the first axis is dropped, a number that names an axis may have to be lowered too.
  const numberings = keepsRanks ? [] : [Number, (axis: number): number => (axis >= 1 ? axis - 1 : axis)];
  const candidates = [
    resized(() => 1),
    withShapes(call, (shape) => shape.map((size) => Math.min(size, 1))),
    ...numberings.map((number) => withShapes(call, (shape) => shape.slice(1), number)),
    // A size may have to be the sum of a few others.
    ...[2, 3].flatMap((sum) => sizes.map((size) => resized((n) => (n === size ? sum : 1)))),
    ...scaled(1),
    ...scaled(2),
  ];
  for (const each of candidates) if (bySize(each, call) < 0 && answerTo(each, subject)) yield each;
}

/** Adds axes up to the bound on ranks. Then it raises the numbers that may be axes, until one is the last. */
function atHighestRank(call: Call, subject: Subject): Call {
  const rank = Math.max(0, ...tensorsIn([...call.args.values()]).map(({ shape }) => shape.length));
  const numbers = [...call.args.values()].flat().filter((value) => typeof value === 'number');
  const isAxes = numbers.length > 0 && numbers.every((n) => Number.isInteger(n) && n >= 0 && n < rank - 1);
  const raise = (n: number): number => n + 1;
  const next =
    rank > 0 && rank < DEFAULT_MAX_RANK
      ? withShapes(call, (shape) => (shape.length > 0 ? [2, ...shape] : shape))
      : isAxes && withShapes(call, (shape) => shape, raise);
  return next && answerTo(next, subject) ? atHighestRank(next, subject) : call;
}

/** Returns varied accepted calls, smallest first. */
export function testCalls(subject: Subject): Call[] {
  const { universe, operator } = subject;
  const counts = operator.parameters.filter(({ type, optional }) => type.kind === 'uint' && !optional);
  const areLow = counts.map(({ name, span }) => binary('<=', variable(name, span), literal(USUAL_COUNT, span)));
  let calls = variedCalls(spaceOf(universe, requiring(operator, areLow), boundsFor(USUAL_RANK)));
  if (calls.length === 0) calls = variedCalls(spaceOf(universe, operator, boundsFor(DEFAULT_MAX_RANK)));
  calls.sort(bySize);
  const least = (call: Call): Call => {
    const [smaller] = smallerCalls(call, subject, true);
    return smaller ? least(smaller) : call;
  };
  // The calls with the fewest and the most options come with sizes of 1, and at the highest rank.
  const extremes = [calls.findLast(({ args }) => args.size === calls[0]?.args.size), calls.at(-1)];
  const more = extremes.flatMap((call) => (call ? [least(call), atHighestRank(call, subject)] : []));
  return [...calls, ...more, ...whereOptionsMatter(calls, subject), ...withOptionsAlone(calls, subject)].sort(bySize);
}
