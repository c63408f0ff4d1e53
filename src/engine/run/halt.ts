// Ends a run early: where the steps reject the call, go wrong, or meet a value of the wrong kind.
import { isFiniteNum, isInteger, isNum, type Num } from '../../base/number.js';
import type { Span } from '../../base/source.js';
import type { Outcome } from '../../model/call.js';
import { isList, previewValue, Tensor, type Value } from '../../model/value.js';

/** Thrown to end a run from any depth. It is not an Error, as rejections are common and capturing a stack is slow. */
export class Halt {
  constructor(readonly outcome: Outcome) {}
}

/** Returns the result of `attempt`, or the outcome of the `Halt` that it throws. */
export function untilHalt<Result>(attempt: () => Result): Result | Outcome {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Halt) return error.outcome;
    throw error;
  }
}

export function fault(span: Span, reason: string): never {
  throw new Halt({ kind: 'fault', reason, span });
}

/** Ends a run that reaches something which was not understood, so that its result is unknown. */
export function unread(span: Span, reason: string): never {
  throw new Halt({ kind: 'fault', reason, span, unread: true });
}

export function reject(span: Span, reason: string): never {
  throw new Halt({ kind: 'rejected', reason, span });
}

/** Makes a function that returns a value of the expected kind, and faults on any other. */
function expecting<Kind extends Value>(expected: string, fits: (value: Value) => boolean) {
  return (value: Value, span: Span): Kind =>
    fits(value) ? (value as Kind) : fault(span, `expected ${expected}, but the value is ${previewValue(value)}`);
}

export const asNumber = expecting<Num>('a number', isNum);
export const asFinite = expecting<Num>('a finite number', (value) => isNum(value) && isFiniteNum(value));
export const asInteger = expecting<Num>('a whole number', (value) => isNum(value) && isInteger(value));
export const asBoolean = expecting<boolean>('true or false', (value) => typeof value === 'boolean');
export const asString = expecting<string>('a data type', (value) => typeof value === 'string');
export const asList = expecting<readonly Value[]>('a list', isList);
export const asNumbers = expecting<readonly Num[]>('a list of numbers', (value) => isList(value) && value.every(isNum));
export const asTensor = expecting<Tensor>('a tensor', (value) => value instanceof Tensor);
