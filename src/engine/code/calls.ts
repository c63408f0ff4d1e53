// Chooses the calls that an emulation is tested on.
import { type Call, tensorsIn } from '../../model/call.js';
import { binary, literal, variable } from '../../model/constructors.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import type { Expression, Step } from '../../model/steps.js';
import { isList, Tensor, type Value } from '../../model/value.js';
import { spaceOf } from '../prove/calls.js';
import { runCall } from '../run/run-call.js';
import type { Runnable } from '../symbolic/run-operator.js';
import { variedCalls } from '../vectors/accepted.js';

/** Code often loops over a rank or a count, so higher ones are tried only if the operator needs them. */
const USUAL_RANK = 4;
const USUAL_COUNT = 3;

/** Returns an operator that also rejects the calls that its table forbids, and those that fail one of the tests. */
export function requiring(operator: Runnable, tests: readonly Expression[]): Runnable {
  const steps = tests.map((test): Step => ({ kind: 'require', test, span: test.span }));
  return {
    ...operator,
    algorithm: { ...operator.algorithm, cellsRejectFirst: true, body: [...steps, ...operator.algorithm.body] },
  };
}

function sizesIn({ args }: Call): number[] {
  return tensorsIn([...args.values()]).flatMap(({ shape }) => shape.map(Number));
}

/** Fewer arguments come first, then lower ranks, then smaller sizes. */
export function bySize(a: Call, b: Call): number {
  const [first, second] = [sizesIn(a), sizesIn(b)];
  const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size, 0);
  return a.args.size - b.args.size || first.length - second.length || sum(first) - sum(second);
}

/** Yields the accepted calls that have one axis fewer, or in which a size and all its multiples are smaller. */
export function* smallerCalls(call: Call, universe: Universe, operator: Runnable, keepsRanks = false): Generator<Call> {
  const changed = (number: (n: number) => number, axes = (shape: readonly Value[]) => shape): Call => {
    const change = (value: Value): Value => {
      if (value instanceof Tensor) return new Tensor(value.dataType, change(axes(value.shape)) as number[]);
      return isList(value) ? value.map(change) : typeof value === 'number' && value > 1 ? number(value) : value;
    };
    return { op: call.op, args: new Map([...call.args].map(([name, value]) => [name, change(value)])) };
  };
  const sizes = [...new Set([...sizesIn(call), ...call.args.values()])].filter((size) => typeof size === 'number');
  const scaled = (to: number): Call[] =>
    sizes
      .filter((size) => size > to)
      .flatMap((size) => [
        changed((n) => (n === size ? to : n)),
        changed((n) => (n % size === 0 ? (n / size) * to : n)),
      ]);
  const candidates = [
    changed(() => 1),
    ...(keepsRanks ? [] : [changed(Number, (shape) => shape.slice(1))]),
    // A size may have to be the sum of a few others.
    ...[2, 3].flatMap((sum) => sizes.map((size) => changed((n) => (n === size ? sum : 1)))),
    ...scaled(1),
    ...scaled(2),
  ];
  for (const each of candidates)
    if (bySize(each, call) < 0 && runCall(universe, operator, each).kind === 'accepted') yield each;
}

/** Returns varied accepted calls, smallest first. Those with the fewest and the most options come with sizes of 1 too. */
export function testCalls(universe: Universe, operator: Runnable): Call[] {
  const counts = operator.parameters.filter(({ type, optional }) => type.kind === 'uint' && !optional);
  const areLow = counts.map(({ name, span }) => binary('<=', variable(name, span), literal(USUAL_COUNT, span)));
  let calls = variedCalls(spaceOf(universe, requiring(operator, areLow), boundsFor(USUAL_RANK)));
  if (calls.length === 0) calls = variedCalls(spaceOf(universe, operator, boundsFor(DEFAULT_MAX_RANK)));
  const least = (call: Call): Call => {
    const [smaller] = smallerCalls(call, universe, operator, true);
    return smaller ? least(smaller) : call;
  };
  calls.sort(bySize);
  const extremes = [calls.findLast(({ args }) => args.size === calls[0]?.args.size), calls.at(-1)];
  return [...calls, ...extremes.flatMap((call) => (call ? least(call) : []))].sort(bySize);
}
