// Finds accepted calls by editing others and running them on the interpreter, which costs far less than the solver.
import { findMap } from '../../base/collections.js';
import { type Call, withArgument } from '../../model/call.js';
import { argumentsBehindResult } from '../../model/dependencies.js';
import { INTEGER_RANGES } from '../../model/specification.js';
import { isList, Tensor, type Value } from '../../model/value.js';
import type { CallSpace } from '../prove/calls.js';
import { runCall } from '../run/run-call.js';

/** To make an option matter, this many of the largest calls are edited, with this many of its values. */
const MAX_TRIES = 4;

export type Subject = Pick<CallSpace, 'universe' | 'operator'>;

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
  const names = parameters.map(({ name }) => name);
  const effective = argumentsBehindResult(algorithm.body, names);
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
      const edited = editsForOption(name, own, calls.filter(isWanted));
      return known ?? findMap(edited, (call) => (matters(call) ? call : undefined));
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
