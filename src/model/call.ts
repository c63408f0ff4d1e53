import { isNum, type Num, toDouble, toPlain } from '../base/number.js';
import type { AnyDimension, ArgumentData, CallData, NamedAnswer, TensorData } from '../base/public-data.js';
import type { Span } from '../base/source.js';
import { Between, type Dimension, formatValue, isList, leavesOf, Tensor, type Value } from './value.js';

/** The arguments that a caller gave, by parameter name. Defaults are not filled in. */
export interface Call<Size extends Dimension = Num> {
  readonly op: string;
  readonly args: ReadonlyMap<string, Value<Size>>;
}

/** Returns the call with another value for one argument. With no value, the argument is left out. */
export function withArgument(call: Call, name: string, value?: Value): Call {
  const args = new Map(call.args);
  if (value === undefined) args.delete(name);
  else args.set(name, value);
  return { op: call.op, args };
}

export function tensorsIn<Size extends Dimension>(value: Value<Size>): Tensor<Size>[] {
  return leavesOf(value).filter((each) => each instanceof Tensor);
}

export function dimensionsIn<Size extends Dimension>({ args }: Call<Size>): Size[] {
  return tensorsIn([...args.values()]).flatMap(({ shape }) => shape);
}

/** Lists the call's named dimensions, in the order of their first occurrence. */
export function namesIn(call: Call<Dimension>): string[] {
  return [...new Set(dimensionsIn(call).filter((dimension) => typeof dimension === 'string'))];
}

export function isConcrete(call: Call<Dimension>): call is Call {
  return namesIn(call).length === 0;
}

/** Orders calls: fewer arguments come first, then lower ranks, then smaller dimensions. */
export function bySize(a: Call, b: Call): number {
  const [first, second] = [dimensionsIn(a), dimensionsIn(b)];
  const sum = (sizes: Num[]): number => sizes.reduce<number>((total, size) => total + toDouble(size), 0);
  return a.args.size - b.args.size || first.length - second.length || sum(first) - sum(second);
}

interface Stop {
  readonly reason: string;
  /** The outermost `op.NAME(…)` that the run stopped in, that call with its arguments' values, and the callee's reason. */
  readonly inner?: { readonly span: Span; readonly text: string; readonly reason: string };
}

/** The result of running a call. `span` is the deciding step or cell, and is absent if an argument's type decided. */
export type Outcome =
  | { readonly kind: 'accepted'; readonly outputs: readonly Tensor[]; readonly span: Span }
  | (Stop & { readonly kind: 'rejected'; readonly span?: Span })
  /**
   * The steps went wrong, as by an index out of range. With `unread`, the result is only unknown, as when the call
   * reached a sentence that was not understood, or exceeded one of optable's resource limits, which sets `pastLimit` too.
   */
  | (Stop & { readonly kind: 'fault'; readonly span: Span; readonly unread?: boolean; readonly pastLimit?: boolean })
  /** The call has an unknown or missing argument, a value of the wrong kind, or an error in its text, at `at`. */
  | (Stop & { readonly kind: 'invalid'; readonly at?: Span });

/** A call for a test suite, with the answer that the steps give. */
export interface TestVector {
  readonly call: Call;
  readonly outcome: Outcome;
  /** The call in call notation. It depends on nothing else, so it stays the same when other vectors come and go. */
  readonly name: string;
  /** Whether the type and rank of each input and output are among those that every implementation must support. */
  readonly required: boolean;
}

/** The result of a call that may have named dimensions. */
export type NamedOutcome =
  | Exclude<Outcome, { kind: 'accepted' }>
  /** The call is accepted for exactly those values of the names that satisfy every condition in `provided`. */
  | { readonly kind: 'accepted'; readonly outputs: readonly Tensor<Dimension>[]; readonly provided?: readonly string[] }
  | { readonly kind: 'undecided'; readonly reason: string; readonly span?: Span };

/** Prepares an outcome for the user. Exceeding a resource limit is shown as undecided, and not as a fault. */
export function asAnswer(outcome: NamedOutcome): NamedOutcome {
  if (outcome.kind !== 'fault' || !outcome.pastLimit) return outcome;
  return { kind: 'undecided', reason: outcome.reason, span: outcome.span };
}

/** A broadcast that the steps performed. */
export interface Broadcast {
  /** `name` is the operand that has the shape, or else the source text of the expression that gave it. */
  readonly shapes: readonly { readonly name: string; readonly shape: readonly Num[] }[];
  readonly result: readonly Num[];
}

export interface ExampleRun {
  readonly outcome: NamedOutcome;
  readonly broadcasts: readonly Broadcast[];
  /** Whether the outcome is what the example states. */
  readonly agrees: boolean;
  /** A concrete call that shows a disagreement. `sizes` says in words which value each named dimension has in it. */
  readonly witness?: { readonly call: Call; readonly sizes?: string };
}

export function outputToJson({ dataType, sizes }: Tensor<Dimension>): TensorData<AnyDimension> {
  const sizeToJson = (size: Dimension): number | bigint | string => (typeof size === 'string' ? size : toPlain(size));
  const rangeToJson = ({ min, max }: Between<Dimension>) => ({ min: sizeToJson(min), max: sizeToJson(max) });
  return { dataType, shape: sizes.map((size) => (size instanceof Between ? rangeToJson(size) : sizeToJson(size))) };
}

function valueToJson(value: Value): ArgumentData<number | bigint> {
  if (isNum(value)) return toPlain(value);
  if (isList(value)) return value.map(valueToJson);
  if (value instanceof Tensor) {
    const elements = isList(value.value) && value.value.every(isNum) && { value: value.value.map(toPlain) };
    return { dataType: value.dataType, shape: value.shape.map(toPlain), ...elements };
  }
  return typeof value === 'boolean' || typeof value === 'string' ? value : formatValue(value);
}

export function callToJson({ op, args }: Call): CallData<number | bigint> {
  return { op, args: Object.fromEntries([...args].map(([name, value]) => [name, valueToJson(value)])) };
}

export function outcomeToJson(outcome: NamedOutcome): NamedAnswer {
  if (outcome.kind !== 'accepted') return { [outcome.kind]: outcome.reason } as NamedAnswer;
  const outputs = outcome.outputs.map(outputToJson);
  return outcome.provided ? { outputs, provided: outcome.provided } : { outputs };
}
