// Finds calls by editing accepted ones and running them on the interpreter, which costs far less than the solver.
import { groupBy } from '../../base/collections.js';
import { type Call, tensorsIn } from '../../model/call.js';
import { argumentsBehindResult } from '../../model/dependencies.js';
import { INTEGER_RANGES } from '../../model/specification.js';
import { isList, Tensor, type Value } from '../../model/value.js';
import type { CallSpace } from '../prove/calls.js';
import { runCall } from '../run/run-call.js';
import type { Coverage } from './coverage.js';

/** An edit is tried on this many calls, with this many values, and at this many places in a list. */
const MAX_TRIES = 4;
const MAX_NEAR_MISSES = 48;

type Subject = Pick<CallSpace, 'universe' | 'operator'>;
/** One change to a value. Its name is the same in every call that can be changed in this way. */
type Edit = readonly [name: string, edited: Value];

/** Returns a call with other shapes. `number` changes the numbers that are not in a shape. */
export function withShapes(
  { op, args }: Call,
  shape: (sizes: readonly number[]) => readonly number[],
  number: (n: number) => number = Number,
): Call {
  const change = (value: Value): Value => {
    if (value instanceof Tensor)
      return value.value ? value : new Tensor(value.dataType, shape(value.shape.map(Number)));
    return isList(value) ? value.map(change) : typeof value === 'number' ? number(value) : value;
  };
  return { op, args: new Map([...args].map(([name, value]) => [name, change(value)])) };
}

/** With no value, the argument is left out. */
export function withArgument(call: Call, name: string, value?: Value): Call {
  const args = new Map(call.args);
  if (value === undefined) args.delete(name);
  else args.set(name, value);
  return { op: call.op, args };
}

/** Gives the types and shapes of a call's outputs as text, or undefined if the call is not accepted. */
export function answerTo(call: Call, { universe, operator }: Subject): string | undefined {
  const outcome = runCall(universe, operator, call);
  return outcome.kind === 'accepted' ? outcome.outputs.join() : undefined;
}

/** Another option may override this one, and a size may divide too evenly, so both are varied. */
function* editsForOption(name: string, values: readonly Value[], calls: readonly Call[]): Generator<Call> {
  // Other arguments often bound an option, so its smallest value that is not 0 is tried too.
  const ones = (value: Value): Value => (isList(value) ? value.map(ones) : typeof value === 'number' ? 1 : value);
  for (const base of calls.slice(-MAX_TRIES)) {
    for (const value of new Set([...values.slice(-MAX_TRIES), ...values.slice(-1).map(ones)])) {
      const whole = withArgument(base, name, value);
      for (const call of [whole, ...[...whole.args.keys()].map((other) => withArgument(whole, other))])
        yield* [call, withShapes(call, (sizes) => sizes.map((size) => size + 1))];
    }
  }
}

/**
 * Gives further calls whose outputs change if an option is left out, since only those show that an option is ignored.
 * `calls` are accepted, and sorted by their number of arguments. With `underEachChoice`, an option that matters must do
 * so under each value of each enum too.
 */
export function whereOptionsMatter(calls: readonly Call[], subject: Subject, underEachChoice = false): Call[] {
  const { parameters, algorithm } = subject.operator;
  const effective = argumentsBehindResult(
    algorithm.body,
    parameters.map(({ name }) => name),
  );
  const goals = parameters.flatMap(({ name, type, optional, default: usual }) => {
    if (!optional || !effective.includes(name)) return [];
    const given = new Set(calls.map(({ args }) => args.get(name)));
    const values: Value[] = [...given].filter((value) => value !== undefined).filter((value) => value !== usual);
    const isChoice = type.kind === 'enum';
    return (isChoice ? values.map((value): Value[] => [value]) : [values]).map((own) => ({ name, own, isChoice }));
  });
  return goals.flatMap(({ name, own }) => {
    const find = (isWanted: (call: Call) => boolean): Call | undefined => {
      const matters = (call: Call): boolean => {
        const outputs = isWanted(call) && call.args.has(name) ? answerTo(call, subject) : undefined;
        return outputs !== undefined && outputs !== (answerTo(withArgument(call, name), subject) ?? outputs);
      };
      const known = calls.find((call) => own.includes(call.args.get(name) as Value) && matters(call));
      if (known) return known;
      for (const call of editsForOption(name, own, calls.filter(isWanted))) if (matters(call)) return call;
      return undefined;
    };
    const first = find(() => true);
    const choices = first && underEachChoice ? goals.filter((other) => other.isChoice && other.name !== name) : [];
    const found = [first, ...choices.map((choice) => find(({ args }) => args.get(choice.name) === choice.own[0]))];
    return found.flatMap((call) => (call && !calls.includes(call) ? call : []));
  });
}

/** Gives a call with one option alone, for each option that these calls have only together with some other. */
export function withOptionsAlone(calls: readonly Call[], subject: Subject): Call[] {
  const options = subject.operator.parameters.flatMap(({ name, optional }) => (optional ? name : []));
  return options.flatMap((name) => {
    const bases = calls.filter(({ args }) => args.has(name));
    const others = options.filter((other) => other !== name);
    if (!others.some((other) => bases.every(({ args }) => args.has(other)))) return [];
    // A default may allow only an extreme value beside it.
    const edited = bases
      .map((base) => others.reduce((call, other) => withArgument(call, other), base))
      .flatMap((call) => [call, withArgument(call, name, 0), withArgument(call, name, INTEGER_RANGES.int[1])]);
    return edited.find((call) => answerTo(call, subject)) ?? [];
  });
}

/** `rank` is the highest among the call's operands, which a negative axis counts back from. */
function editsOf(value: Value, rank: number, before?: Value): Edit[] {
  const inList = (list: readonly Value[], edits: (item: Value, before?: Value) => Edit[]): Edit[] =>
    list
      .slice(0, MAX_TRIES + 1)
      .flatMap((item, at) => edits(item, list[at - 1]).map(([name, to]): Edit => [`${at} ${name}`, list.with(at, to)]));
  if (isList(value)) return inList(value, (item, previous) => editsOf(item, rank, previous));
  if (value instanceof Tensor) {
    const { dataType, shape, value: elements } = value;
    if (elements)
      return editsOf(elements, rank).map(([name, to]) => [name, new Tensor(dataType, shape, { value: to })]);
    const edits = inList(shape, (size) => Object.entries({ more: Number(size) + 1, one: 1 }));
    return edits.map(([name, to]) => [name, new Tensor(dataType, to as number[])]);
  }
  if (typeof value !== 'number') return [];
  const edits: Edit[] = Object.entries({ more: value + 1, less: value - 1 });
  // The largest number of each type shows a sum that overflows.
  for (const [, largest] of Object.values(INTEGER_RANGES)) edits.push(['largest', largest]);
  return typeof before === 'number' ? [...edits, ['repeated', before], ['aliased', before - rank]] : edits;
}

/**
 * Adds rejected calls that differ from an accepted one in one number, for each place that a number can have. They show
 * a check that skips an operand or an axis, or that lets a size of 1 broadcast.
 */
export function addNearMisses(calls: readonly Call[], coverage: Coverage, { universe, operator }: Subject): void {
  const candidates = calls.flatMap((call) => {
    const outcome = runCall(universe, operator, call);
    const tensors = [...tensorsIn([...call.args.values()]), ...(outcome.kind === 'accepted' ? outcome.outputs : [])];
    const rank = Math.max(0, ...tensors.map(({ shape }) => shape.length));
    return [...call.args].flatMap(([name, value]) => editsOf(value, rank).map((edit) => ({ call, name, edit })));
  });
  const end = coverage.vectors.length + MAX_NEAR_MISSES;
  for (const [turn, same] of [...groupBy(candidates, ({ name, edit }) => `${name} ${edit[0]}`).values()].entries()) {
    const count = coverage.vectors.length;
    // The tries are spread over the calls, so that they meet different options and ranks.
    const step = Math.ceil(same.length / (2 * MAX_TRIES));
    for (const { call, name, edit } of same.filter((_, at) => (at + turn) % step === 0).reverse()) {
      if (coverage.vectors.length > count || count >= end) break;
      // A rejection with no place is of a number outside its type, which tests no step.
      coverage.add(
        withArgument(call, name, edit[1]),
        ({ outcome }) => outcome.kind === 'rejected' && outcome.span !== undefined,
      );
    }
  }
}
