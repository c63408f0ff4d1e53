// Interval arithmetic on doubles. A result that may be inexact is rounded outward, so it always holds the true value.

export interface Interval {
  readonly lo: number;
  readonly hi: number;
}

const RELATIVE_ERROR = 2 ** -51;

export function down(x: number): number {
  return x === Infinity ? Number.MAX_VALUE : x - (Math.abs(x) * RELATIVE_ERROR + Number.MIN_VALUE);
}

export function up(x: number): number {
  return -down(-x);
}

function isExact(a: number, b: number, result: number): boolean {
  return a === 0 || b === 0 || (Number.isSafeInteger(result) && Number.isInteger(a) && Number.isInteger(b));
}

export function addDown(a: number, b: number): number {
  if (a === -Infinity || b === -Infinity) return -Infinity;
  return isExact(a, b, a + b) ? a + b : down(a + b);
}

export function addUp(a: number, b: number): number {
  return 0 - addDown(-a, -b);
}

export function multiplyDown(a: number, b: number): number {
  if (a === 0 || b === 0) return 0;
  if (isExact(a, b, a * b)) return a * b;
  return a > 0 === b > 0 ? Math.max(0, down(a * b)) : down(a * b);
}

export function multiplyUp(a: number, b: number): number {
  return 0 - multiplyDown(-a, b);
}

function divideDown(a: number, b: number): number {
  if (a === 0) return 0;
  const positive = a > 0 === b > 0;
  if (!Number.isFinite(a) && !Number.isFinite(b)) return positive ? 0 : -Infinity;
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b) && a % b === 0) return a / b;
  return positive ? Math.max(0, down(a / b)) : down(a / b);
}

function corners(a: Interval, b: Interval, roundedDown: (x: number, y: number) => number): Interval {
  const lowest = (x: number, y: number): number =>
    Math.min(roundedDown(x, b.lo), roundedDown(x, b.hi), roundedDown(y, b.lo), roundedDown(y, b.hi));
  return { lo: lowest(a.lo, a.hi), hi: 0 - lowest(-a.lo, -a.hi) };
}

export function times(a: Interval, b: Interval): Interval {
  if (a.lo >= 0 && b.lo >= 0) return { lo: multiplyDown(a.lo, b.lo), hi: multiplyUp(a.hi, b.hi) };
  return corners(a, b, multiplyDown);
}

/** `b` must exclude zero. */
export function over(a: Interval, b: Interval): Interval {
  return corners(a, b, divideDown);
}

export function excludesZero({ lo, hi }: Interval): boolean {
  return lo > 0 || hi < 0;
}

export function overlap(a: Interval, b: Interval): boolean {
  return a.lo <= b.hi && b.lo <= a.hi;
}

/** The least interval that holds all of these. */
export function hull(parts: readonly Interval[]): Interval {
  const lo = parts.reduce((least, part) => Math.min(least, part.lo), Infinity);
  return { lo, hi: parts.reduce((most, part) => Math.max(most, part.hi), -Infinity) };
}
