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

/** Code often loops over a rank or a count, so most calls keep to these. */
const USUAL_RANK = 4;
const USUAL_COUNT = 3;
/** To make an option matter, only this many of its values are tried, in this many of the largest calls. */
const MAX_EDITED = 4;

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

type Change = (numbers: readonly number[]) => readonly number[];

/** Returns a call with other shapes. `number` changes the numbers that are not in a shape. */
function changed({ op, args }: Call, shape: Change, number: (n: number) => number = Number): Call {
  const change = (value: Value): Value => {
    if (value instanceof Tensor) return new Tensor(value.dataType, shape(value.shape.map(Number)));
    return isList(value) ? value.map(change) : typeof value === 'number' ? number(value) : value;
  };
  return { op, args: new Map([...args].map(([name, value]) => [name, change(value)])) };
}

function withArgument({ op, args }: Call, name: string, value?: Value): Call {
  const others = [...args].filter(([other]) => other !== name);
  return { op, args: new Map(value === undefined ? others : [...others, [name, value]]) };
}

/** Yields the accepted calls that have one axis fewer, or in which a size and all its multiples are smaller. */
export function* smallerCalls(call: Call, universe: Universe, operator: Runnable, keepsRanks = false): Generator<Call> {
  const resized = (size: (n: number) => number): Call => {
    const number = (n: number): number => (n > 1 ? size(n) : n);
    return changed(call, (shape) => shape.map(number), number);
  };
  const sizes = [...new Set([...sizesIn(call), ...call.args.values()])].filter((size) => typeof size === 'number');
  const scaled = (to: number): Call[] =>
    sizes
      .filter((size) => size > to)
      .flatMap((size) => [
        resized((n) => (n === size ? to : n)),
        resized((n) => (n % size === 0 ? (n / size) * to : n)),
      ]);
  const numberings = keepsRanks ? [] : [Number, (axis: number): number => (axis >= 1 ? axis - 1 : axis)];
  const candidates = [
    resized(() => 1),
    changed(call, (shape) => shape.map((size) => Math.min(size, 1))),
    ...numberings.map((number) => changed(call, (shape) => shape.slice(1), number)),
    // A size may have to be the sum of a few others.
    ...[2, 3].flatMap((sum) => sizes.map((size) => resized((n) => (n === size ? sum : 1)))),
    ...scaled(1),
    ...scaled(2),
  ];
  for (const each of candidates)
    if (bySize(each, call) < 0 && runCall(universe, operator, each).kind === 'accepted') yield each;
}

/** Gives the types and shapes of a call's outputs as text, or undefined if the call is not accepted. */
type Answer = (call: Call) => string | undefined;

/** Adds axes up to the bound on ranks. Then it raises the numbers that may be axes, until one is the last. */
function atHighestRank(call: Call, answer: Answer): Call {
  const rank = Math.max(0, ...tensorsIn([...call.args.values()]).map(({ shape }) => shape.length));
  const numbers = [...call.args.values()].flat().filter((value) => typeof value === 'number');
  const isAxes = numbers.length > 0 && numbers.every((n) => Number.isInteger(n) && n >= 0 && n < rank - 1);
  const raise = (n: number): number => n + 1;
  const next =
    rank > 0 && rank < DEFAULT_MAX_RANK
      ? changed(call, (shape) => (shape.length > 0 ? [2, ...shape] : shape))
      : isAxes && changed(call, (shape) => shape, raise);
  return next && answer(next) !== undefined ? atHighestRank(next, answer) : call;
}

/**
 * Finds a call whose outputs change if an option is left out, since only such a call shows that code ignores the option.
 * Another option may override it, and a size may divide too evenly, so both are varied.
 */
function whereItMatters(name: string, values: readonly Value[], calls: readonly Call[], answer: Answer): Call[] {
  const matters = (call: Call): boolean => {
    const outputs = answer(call);
    return outputs !== undefined && outputs !== (answer(withArgument(call, name)) ?? outputs);
  };
  if (calls.some((call) => values.includes(call.args.get(name) as Value) && matters(call))) return [];
  const grow: Change = (shape) => shape.map((size) => size + 1);
  // Other arguments often bound an option, so its smallest value that is not 0 is tried too.
  const ones = (value: Value): Value => (isList(value) ? value.map(ones) : typeof value === 'number' ? 1 : value);
  const tried = new Set([...values.slice(-MAX_EDITED), ...values.slice(-1).map(ones)]);
  const found = calls
    .slice(-MAX_EDITED)
    .flatMap((call) => [...tried].map((value) => withArgument(call, name, value)))
    .flatMap((call) => [call, ...[...call.args.keys()].map((other) => withArgument(call, other))])
    .flatMap((call) => [call, changed(call, grow)])
    .find(matters);
  return found ? [found] : [];
}

/** Returns varied accepted calls, smallest first. */
export function testCalls(universe: Universe, operator: Runnable): Call[] {
  const counts = operator.parameters.filter(({ type, optional }) => type.kind === 'uint' && !optional);
  const areLow = counts.map(({ name, span }) => binary('<=', variable(name, span), literal(USUAL_COUNT, span)));
  let calls = variedCalls(spaceOf(universe, requiring(operator, areLow), boundsFor(USUAL_RANK)));
  if (calls.length === 0) calls = variedCalls(spaceOf(universe, operator, boundsFor(DEFAULT_MAX_RANK)));
  calls.sort(bySize);
  const answer: Answer = (call) => {
    const outcome = runCall(universe, operator, call);
    return outcome.kind === 'accepted' ? outcome.outputs.join() : undefined;
  };
  const least = (call: Call): Call => {
    const [smaller] = smallerCalls(call, universe, operator, true);
    return smaller ? least(smaller) : call;
  };
  // The calls with the fewest and the most options come with sizes of 1, and at the highest rank.
  const extremes = [calls.findLast(({ args }) => args.size === calls[0]?.args.size), calls.at(-1)];
  const more = extremes.flatMap((call) => (call ? [least(call), atHighestRank(call, answer)] : []));
  for (const { name, type, optional, default: usual } of operator.parameters) {
    if (!optional || type.kind === 'float' || type.kind === 'tensor') continue;
    const given = new Set(calls.map(({ args }) => args.get(name)));
    const values: Value[] = [...given].filter((value) => value !== undefined).filter((value) => value !== usual);
    for (const some of type.kind === 'enum' ? values.map((value): Value[] => [value]) : [values])
      more.push(...whereItMatters(name, some, calls, answer));
  }
  return [...calls, ...more].sort(bySize);
}
