import Fraction from 'fraction.js';

/**
 * An exact number. A safe integer or an infinity is always a JavaScript number, and anything else a fraction,
 * so equal values have the same form. Arithmetic takes finite operands; only `compare` takes infinities.
 */
export type Num = number | Fraction;

/** This limit on exponents and digits is far beyond any float, yet small enough that the digits fit in memory. */
const MAX_EXPONENT = 1000;

export function isNum(value: unknown): value is Num {
  return typeof value === 'number' || value instanceof Fraction;
}

export function isFiniteNum(value: Num): boolean {
  return typeof value !== 'number' || Number.isFinite(value);
}

export function isInteger(value: Num): boolean {
  return typeof value === 'number' ? Number.isFinite(value) : value.d === 1n;
}

function normal(value: Fraction): Num {
  return value.d === 1n && value.n <= Number.MAX_SAFE_INTEGER ? Number(value.s * value.n) : value;
}

function fraction(value: Num): Fraction {
  return typeof value === 'number' ? new Fraction(BigInt(value)) : value;
}

export const numeratorOf = (value: Num): bigint => (typeof value === 'number' ? BigInt(value) : value.s * value.n);
const denominatorOf = (value: Num): bigint => (typeof value === 'number' ? 1n : value.d);

export function ratio(numerator: bigint, denominator = 1n): Num {
  return normal(new Fraction(numerator, denominator));
}

/** Reads decimal notation exactly, so `0.7` is seven tenths. Gives undefined for anything else. */
export function parseNumber(text: string): Num | undefined {
  const [, sign, whole = '', decimals = '', exponent = '0'] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/.exec(text) ?? [];
  const digits = whole + decimals;
  const shift = Number(exponent) - decimals.length;
  if (digits === '' || digits.length > MAX_EXPONENT || Math.abs(shift) > MAX_EXPONENT) return undefined;
  const mantissa = BigInt(digits) * (sign === '-' ? -1n : 1n);
  const scale = 10n ** BigInt(Math.abs(shift));
  return shift < 0 ? ratio(mantissa, scale) : ratio(mantissa * scale);
}

/** Converts a double by way of its shortest decimal text, so 0.7 becomes exactly seven tenths, as its author meant. */
export function fromDouble(value: number): Num {
  return Number.isSafeInteger(value) ? value + 0 : (parseNumber(String(value)) ?? value);
}

export function toDouble(value: Num): number {
  if (typeof value === 'number') return value;
  // Dividing two doubles would overflow for long fractions, and round twice.
  const shift = Math.max(0, 25 + value.d.toString().length - value.n.toString().length);
  return Number(`${(value.s * value.n * 10n ** BigInt(shift)) / value.d}e-${shift}`);
}

/** Converts to a double for JSON and for the library. An integer that a double would round becomes a bigint. */
export function toPlain(value: Num): number | bigint {
  if (typeof value === 'number') return value;
  const double = toDouble(value);
  return value.d === 1n && compare(fromDouble(double), value) !== 0 ? value.s * value.n : double;
}

/** Prints decimal notation where that is exact, and otherwise a fraction such as `1/3`. */
export function formatNumber(value: Num): string {
  if (typeof value === 'number') return String(value);
  if (value.d === 1n) return String(value.s * value.n);
  const double = toDouble(value);
  return compare(fromDouble(double), value) === 0 ? String(double) : value.toFraction();
}

export function add(a: Num, b: Num): Num {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b;
  return normal(fraction(a).add(fraction(b)));
}

export function negate(a: Num): Num {
  return typeof a === 'number' ? 0 - a : a.neg();
}

export function subtract(a: Num, b: Num): Num {
  return add(a, negate(b));
}

export function multiply(a: Num, b: Num): Num {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a * b)) return a * b + 0;
  return normal(fraction(a).mul(fraction(b)));
}

/** `b` must not be zero. */
export function divide(a: Num, b: Num): Num {
  if (typeof a === 'number' && typeof b === 'number' && a % b === 0) return a / b + 0;
  return normal(fraction(a).div(fraction(b)));
}

export function floor(a: Num): Num {
  return typeof a === 'number' ? a : normal(a.floor());
}

export function ceil(a: Num): Num {
  return negate(floor(negate(a)));
}

/** The remainder of a division that rounds down. `b` must not be zero. */
export function modulo(a: Num, b: Num): Num {
  if (typeof a === 'number' && typeof b === 'number' && a >= 0 && b > 0) return a % b;
  return subtract(a, multiply(b, floor(divide(a, b))));
}

/** Negative, zero or positive as `a` is below, equal to or above `b`. */
export function compare(a: Num, b: Num): number {
  if (typeof a === 'number' && typeof b === 'number') return Number(a > b) - Number(a < b);
  if (!isFiniteNum(a)) return Math.sign(a as number);
  if (!isFiniteNum(b)) return -Math.sign(b as number);
  // Cross-multiplying avoids building two fractions, each of which would be reduced first.
  return Math.sign(Number(numeratorOf(a) * denominatorOf(b) - numeratorOf(b) * denominatorOf(a)));
}
