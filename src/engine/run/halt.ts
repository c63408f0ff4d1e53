import { formatNumber, isFiniteNum, isInteger, isNum, type Num } from '../../base/number.js';
import type { Span } from '../../base/source.js';
import type { Outcome } from '../../model/call.js';
import { isList, previewValue, Tensor, type Value } from '../../model/value.js';

/** Thrown to end a run from any depth. It is not an Error, as rejections are common and capturing a stack is slow. */
export class Halt {
  constructor(readonly outcome: Outcome) {}
}

export function fault(span: Span, reason: string): never {
  throw new Halt({ kind: 'fault', reason, span });
}

/** Ends a run that exceeds one of optable's own resource limits. That does not mean that the steps are wrong. */
export function pastLimit(span: Span, reason: string): never {
  throw new Halt({ kind: 'fault', reason, span, unread: true, pastLimit: true });
}

/** Ends a run that reaches something which was not understood, so that its result is unknown. */
export function unread(span: Span, reason: string): never {
  throw new Halt({ kind: 'fault', reason, span, unread: true });
}

export function reject(span: Span, reason: string): never {
  throw new Halt({ kind: 'rejected', reason, span });
}

function wrongKind(span: Span, expected: string, value: Value): never {
  return fault(span, `expected ${expected}, but the value is ${previewValue(value)}`);
}

export function asNumber(value: Value, span: Span): Num {
  return isNum(value) ? value : wrongKind(span, 'a number', value);
}

export function asFinite(value: Value, span: Span): Num {
  return isNum(value) && isFiniteNum(value) ? value : wrongKind(span, 'a finite number', value);
}

export function asInteger(value: Value, span: Span): Num {
  return isNum(value) && isInteger(value) ? value : wrongKind(span, 'a whole number', value);
}

export function asDivisor(value: Value, span: Span): Num {
  return value === 0 ? fault(span, 'division by zero') : asFinite(value, span);
}

/** Reads a non-negative integer. One above 2^53 is clamped, which is harmless because no list is that long. */
export function asCount(value: Value, span: Span): number {
  const count = asInteger(value, span);
  if (count.valueOf() < 0) fault(span, `the count ${formatNumber(count)} is negative`);
  return typeof count === 'number' ? count : Number.MAX_SAFE_INTEGER;
}

export function asBoolean(value: Value, span: Span): boolean {
  return typeof value === 'boolean' ? value : wrongKind(span, 'true or false', value);
}

export function asString(value: Value, span: Span): string {
  return typeof value === 'string' ? value : wrongKind(span, 'a data type', value);
}

export function asList(value: Value, span: Span): readonly Value[] {
  return isList(value) ? value : wrongKind(span, 'a list', value);
}

export function asNumbers(value: Value, span: Span): readonly Num[] {
  return isList(value) && value.every(isNum) ? value : wrongKind(span, 'a list of numbers', value);
}

export function asTensor(value: Value, span: Span): Tensor {
  return value instanceof Tensor ? value : wrongKind(span, 'a tensor', value);
}
