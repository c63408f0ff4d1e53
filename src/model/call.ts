import { isNum, type Num, toPlain } from '../base/number.js';
import type { AnyDimension, ArgumentData, CallData, NamedAnswer, TensorData } from '../base/public-data.js';
import type { Span } from '../base/source.js';
import { Between, type Dimension, formatValue, isList, Tensor, type Value } from './value.js';

/** The arguments that a caller gave, by parameter name. Defaults are not filled in. */
export interface Call<Size extends Dimension = Num> {
  readonly op: string;
  readonly args: ReadonlyMap<string, Value<Size>>;
}

export function tensorsIn<Size extends Dimension>(value: Value<Size>): Tensor<Size>[] {
  if (isList(value)) return value.flatMap(tensorsIn);
  return value instanceof Tensor ? [value] : [];
}

/** The names of its dimensions, in the order that they first occur. */
export function namesIn({ args }: Call<Dimension>): string[] {
  const dimensions = tensorsIn([...args.values()]).flatMap(({ shape }) => shape);
  return [...new Set(dimensions.filter((dimension) => typeof dimension === 'string'))];
}

export function isConcrete(call: Call<Dimension>): call is Call {
  return namesIn(call).length === 0;
}

/** `span` is the deciding step or cell, and is absent where an argument's own type decided. */
export type Outcome =
  | { readonly kind: 'accepted'; readonly outputs: readonly Tensor[]; readonly span: Span }
  | { readonly kind: 'rejected'; readonly reason: string; readonly span?: Span }
  /** The steps themselves broke. `unread` marks a call that reached a sentence which was not understood. */
  | {
      readonly kind: 'fault';
      readonly reason: string;
      readonly span: Span;
      readonly unread?: boolean;
      /** It is `unread` because it needs more steps or room than optable allows itself. */
      readonly pastLimit?: boolean;
    }
  /** It is no call: an unknown or missing argument, or a value of the wrong kind. */
  | { readonly kind: 'invalid'; readonly reason: string };

/** Of a call that may have named dimensions. */
export type NamedOutcome =
  | Exclude<Outcome, { kind: 'accepted' }>
  /** The sizes that meet all of `provided` are accepted, and no others. */
  | { readonly kind: 'accepted'; readonly outputs: readonly Tensor<Dimension>[]; readonly provided?: readonly string[] }
  | { readonly kind: 'undecided'; readonly reason: string; readonly span?: Span };

/** An outcome as a user is told it. A limit of optable's is no fault of the steps. */
export function asAnswer(outcome: NamedOutcome): NamedOutcome {
  if (outcome.kind !== 'fault' || !outcome.pastLimit) return outcome;
  return { kind: 'undecided', reason: outcome.reason, span: outcome.span };
}

/** Shapes that the steps lined up at their last dimension. */
export interface Broadcast {
  /** `name` is an operand's, or else the steps' own words for the shape. */
  readonly shapes: readonly { readonly name: string; readonly shape: readonly Num[] }[];
  readonly result: readonly Num[];
}

export interface ExplainedCall {
  readonly outcome: Outcome;
  readonly broadcasts: readonly Broadcast[];
}

export interface ExampleRun {
  readonly outcome: NamedOutcome;
  readonly broadcasts: readonly Broadcast[];
  /** The outcome is what the example states. */
  readonly agrees: boolean;
  /** A concrete call that shows any disagreement, and in words the sizes that it gives the names. */
  readonly witness?: { readonly call: Call; readonly sizes?: string };
}

function sizeToJson(size: Dimension): number | bigint | string {
  return typeof size === 'string' ? size : toPlain(size);
}

export function outputToJson({ dataType, sizes }: Tensor<Dimension>): TensorData<AnyDimension> {
  const shape = sizes.map((size) =>
    size instanceof Between ? { min: sizeToJson(size.min), max: sizeToJson(size.max) } : sizeToJson(size),
  );
  return { dataType, shape };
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
  switch (outcome.kind) {
    case 'accepted': {
      const outputs = outcome.outputs.map(outputToJson);
      return outcome.provided ? { outputs, provided: outcome.provided } : { outputs };
    }
    case 'undecided':
      return { undecided: outcome.reason };
    case 'rejected':
      return { rejected: outcome.reason };
    case 'fault':
      return { fault: outcome.reason };
    case 'invalid':
      return { invalid: outcome.reason };
  }
}
