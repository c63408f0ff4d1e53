// Computes exact integer bounds for large terms, since an interval of doubles can't tell 2^63 - 1 from 2^63.
import type { Num } from '../../base/number.js';
import * as exact from '../../base/number.js';
import { down, up } from './interval.js';
import type { Term } from './term.js';

/** Terms share their subterms, so recursing deeper than this could take exponential time. */
const MAX_DEPTH = 6;

function wholeOf(double: number): Num {
  return Number.isSafeInteger(double) || !Number.isFinite(double) ? double + 0 : exact.ratio(BigInt(double));
}

/** Returns a double that is at least the number. For an integer it is often the least such double. */
export function doubleAbove(value: Num): number {
  if (typeof value === 'number') return value;
  const double = exact.toDouble(value);
  const isAbove = exact.isInteger(value) && exact.compare(wholeOf(double), value) >= 0;
  return isAbove ? double : Math.min(up(double), Number.MAX_VALUE);
}

/** The number that a variable stands for when a search has fixed it at this double. */
export function valueAt({ integer, exactly }: Term, double: number): Num {
  const value = integer ? wholeOf(double) : exact.fromDouble(double);
  if (exactly && exact.compare(value, exactly.max) > 0) return exactly.max;
  return exactly && exact.compare(value, exactly.min) < 0 ? exactly.min : value;
}

/** Returns the greatest of the values if `side` is 1, and the least if it is -1. */
export function extreme(values: readonly Num[], side: number): Num {
  return values.reduce((best, value) => (exact.compare(value, best) * side > 0 ? value : best));
}

/** Returns an integer bound from the term's interval or its `exactly` field: upper for `side` 1, lower for -1. */
export function ownBound(term: Term, side: 1 | -1): Num {
  const rounded = wholeOf(side > 0 ? Math.ceil(term.hi) : Math.floor(term.lo));
  const known = term.value ?? (side > 0 ? term.exactly?.max : term.exactly?.min);
  if (known === undefined || !exact.isFiniteNum(known)) return rounded;
  return extreme([rounded, side > 0 ? exact.ceil(known) : exact.floor(known)], -side);
}

function boundByParts(term: Term, side: 1 | -1, depth: number): Num | undefined {
  const { operation, args, numbers, offset } = term;
  const bounds = (parts: readonly Term[]): Num[] => parts.map((part) => exactBound(part, side, depth));
  if (operation === 'select') return extreme(bounds(args.slice(1)), side);
  if (operation === 'max') return extreme(bounds(args), 1);
  if (operation !== 'sum') return undefined;
  let total: Num = offset;
  for (const [at, arg] of args.entries()) {
    const factor = numbers[at] as number;
    const bound = exactBound(arg, factor * side > 0 ? 1 : -1, depth);
    if (!exact.isFiniteNum(bound)) return undefined;
    total = exact.add(total, exact.multiply(bound, factor));
  }
  return total;
}

/** Like `ownBound`, but it also derives bounds from the term's arguments. */
export function exactBound(term: Term, side: 1 | -1, depth = MAX_DEPTH): Num {
  term.store?.budget.spend(1);
  const own = ownBound(term, side);
  const byParts = depth > 0 && typeof own !== 'number' ? boundByParts(term, side, depth - 1) : undefined;
  return byParts === undefined ? own : extreme([own, byParts], -side);
}

/** Decides `a <= b` with exact bounds, when one side is a constant so large that rounding hides the answer. */
export function isExactlyAtMost(a: Term, b: Term): boolean {
  if (typeof (a.value ?? b.value) !== 'object' || a.hi - b.lo > 64 * (up(b.lo) - down(b.lo))) return false;
  return exact.compare(a.value ?? exactBound(a, 1), b.value ?? exactBound(b, -1)) <= 0;
}
