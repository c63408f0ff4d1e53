import { compare, formatNumber, isInteger, type Num } from '../../base/number.js';
import type { Span } from '../../base/source.js';
import type { TensorLimits } from '../../model/specification.js';
import { Halt } from './halt.js';

const MAX_STEPS = 1_000_000;
export const MAX_LIST_LENGTH = 100_000;
const MAX_BITS = 8192n;
const TOO_LARGE = 1n << MAX_BITS;

/** Ends a run that exceeds one of optable's own resource limits. That does not mean that the steps are wrong. */
function pastLimit(span: Span, reason: string): never {
  throw new Halt({ kind: 'fault', reason, span, unread: true, pastLimit: true });
}

export function checkSteps(steps: number, span: Span): void {
  if (steps > MAX_STEPS) pastLimit(span, `the call is past the limit of ${MAX_STEPS} steps`);
}

export function checkListLength(length: number, span: Span): number {
  if (length > MAX_LIST_LENGTH) pastLimit(span, `a list of ${length} items is past the limit of ${MAX_LIST_LENGTH}`);
  return length;
}

/** Whether a number is small enough to compute with. The limit keeps repeated squaring from filling the memory. */
export function isWithinMagnitude(value: Num): boolean {
  return typeof value === 'number' || (value.n < TOO_LARGE && value.d < TOO_LARGE);
}

export function checkMagnitude(value: Num, span: Span): Num {
  return isWithinMagnitude(value) ? value : pastLimit(span, `a number is past the limit of ${MAX_BITS} bits`);
}

export function isValidDimension(value: Num, { minDimension, maxDimension }: TensorLimits): boolean {
  return isInteger(value) && compare(value, minDimension) >= 0 && compare(value, maxDimension) <= 0;
}

export function describeValidDimension({ minDimension, maxDimension }: TensorLimits): string {
  return `a whole number from ${minDimension} to ${formatNumber(maxDimension)}`;
}
