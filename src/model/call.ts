import { isNum, type Num, toDouble } from '../base/number.js';
import type { Answer, ArgumentData, CallData, TensorData } from '../base/public-data.js';
import type { Span } from '../base/source.js';
import { isList, Tensor, type Value } from './value.js';

/** The arguments that a caller gave, by parameter name. Defaults are not filled in. */
export interface Call {
  readonly op: string;
  readonly args: ReadonlyMap<string, Value>;
}

/** `span` is the deciding step or cell, and is absent where an argument's own type decided. */
export type Outcome =
  | { readonly kind: 'accepted'; readonly outputs: readonly Tensor[]; readonly span: Span }
  | { readonly kind: 'rejected'; readonly reason: string; readonly span?: Span }
  /** The steps themselves broke. `unread` marks a call that reached a sentence which was not understood. */
  | { readonly kind: 'fault'; readonly reason: string; readonly span: Span; readonly unread?: boolean }
  /** It is no call: an unknown or missing argument, or a value of the wrong kind. */
  | { readonly kind: 'invalid'; readonly reason: string };

/** Shapes that the steps lined up at their last dimension. */
export interface Broadcast {
  /** `name` is an operand's, or else the steps' own words for the shape. */
  readonly shapes: readonly { readonly name: string; readonly shape: readonly Num[] }[];
  readonly result: readonly Num[];
}

export interface Explanation {
  readonly outcome: Outcome;
  readonly broadcasts: readonly Broadcast[];
}

export function tensorToJson({ dataType, shape }: Tensor): TensorData {
  return { dataType, shape: shape.map(toDouble) };
}

function valueToJson(value: Value): ArgumentData {
  if (isNum(value)) return toDouble(value);
  if (isList(value)) return value.map(valueToJson);
  if (value instanceof Tensor) return tensorToJson(value);
  return typeof value === 'symbol' ? 'failure' : value;
}

export function callToJson({ op, args }: Call): CallData {
  return { op, args: Object.fromEntries([...args].map(([name, value]) => [name, valueToJson(value)])) };
}

export function outcomeToJson(outcome: Outcome): Answer {
  switch (outcome.kind) {
    case 'accepted':
      return { outputs: outcome.outputs.map(tensorToJson) };
    case 'rejected':
      return { rejected: outcome.reason };
    case 'fault':
      return { fault: outcome.reason };
    case 'invalid':
      return { invalid: outcome.reason };
  }
}
