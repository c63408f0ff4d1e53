// Which numbers a data type holds, and how any other number is rounded to one of them.
import type { Num } from '../base/number.js';
import * as exact from '../base/number.js';

interface FloatFormat {
  readonly kind: 'float';
  /** The number of significand bits, including the implicit leading one. */
  readonly precision: number;
  /** The exponent of the smallest normal number. */
  readonly minExponent: number;
  readonly min: Num;
  readonly max: Num;
  /** If false, a cast saturates: a number outside the range becomes `min` or `max`. */
  readonly hasInfinity: boolean;
}

export type NumberFormat = FloatFormat | { readonly kind: 'integer'; readonly min: Num; readonly max: Num };

/** The formats that a source declares for data types whose names don't imply one. */
export type StatedFormats = readonly { readonly dataType: string; readonly format: NumberFormat }[];

function powerOfTwo(exponent: number): Num {
  const power = 1n << BigInt(Math.abs(exponent));
  return exponent < 0 ? exact.ratio(1n, power) : exact.ratio(power);
}

export function floatFormat(precision: number, minExponent: number, max: Num, hasInfinity: boolean): FloatFormat {
  return { kind: 'float', precision, minExponent, min: exact.negate(max), max, hasInfinity };
}

/** Builds an IEEE 754 binary format. */
function binary(precision: number, maxExponent: number): FloatFormat {
  const max = exact.subtract(powerOfTwo(maxExponent + 1), powerOfTwo(maxExponent + 1 - precision));
  return floatFormat(precision, 1 - maxExponent, max, true);
}

const FLOAT_FORMATS: ReadonlyMap<string, FloatFormat> = new Map([
  ['float16', binary(11, 15)],
  ['bfloat16', binary(8, 127)],
  ['float32', binary(24, 127)],
  ['float64', binary(53, 1023)],
  ['float8e5m2', binary(3, 15)],
  ['float8e5m2fnuz', floatFormat(3, -15, 57344, false)],
  ['float8e4m3fn', floatFormat(4, -6, 448, false)],
  ['float8e4m3fnuz', floatFormat(4, -7, 240, false)],
  ['float8e8m0', { ...floatFormat(1, -127, powerOfTwo(127), false), min: powerOfTwo(-127) }],
  ['float6e2m3', floatFormat(4, 0, exact.ratio(15n, 2n), false)],
  ['float6e3m2', floatFormat(3, -2, 28, false)],
  ['float4e2m1', floatFormat(2, 0, 6, false)],
]);

export const FLOAT_NAMES: readonly string[] = [...FLOAT_FORMATS.keys()];

/** Looks a format up in `stated`, or infers it from a name such as `int8`. Returns undefined if neither gives one. */
export function formatOf(dataType: string, stated: StatedFormats = []): NumberFormat | undefined {
  const known = stated.find((each) => each.dataType === dataType)?.format ?? FLOAT_FORMATS.get(dataType);
  if (known) return known;
  const [, unsigned, width] = /^(u?)int([1-9]\d{0,2})$/.exec(dataType) ?? [];
  if (width === undefined) return undefined;
  const end = powerOfTwo(Number(width) - (unsigned ? 0 : 1));
  return { kind: 'integer', min: unsigned ? 0 : exact.negate(end), max: exact.subtract(end, 1) };
}

function roundHalfToEven(value: Num): Num {
  const below = exact.floor(value);
  const order = exact.compare(exact.multiply(exact.subtract(value, below), 2), 1);
  return order > 0 || (order === 0 && exact.modulo(below, 2) === 1) ? exact.add(below, 1) : below;
}

/** The unit in the last place: the gap between adjacent floats at `value`, which must be within the format's range. */
function unitAt(value: Num, { precision, minExponent }: FloatFormat): Num {
  const size = exact.compare(value, 0) < 0 ? exact.negate(value) : value;
  // The logarithm may be one too high, never too low.
  let exponent = Math.max(minExponent, Math.ceil(Math.log2(exact.toDouble(size))));
  while (exponent > minExponent && exact.compare(size, powerOfTwo(exponent)) < 0) exponent--;
  return powerOfTwo(exponent - precision + 1);
}

/** The largest float plus 1/`parts` of its unit in the last place. */
function pastLargest(format: FloatFormat, parts: number): Num {
  return exact.add(format.max, exact.divide(unitAt(format.max, format), parts));
}

/** The least number that a cast makes infinite. */
export function overflowOf(format: NumberFormat): Num | undefined {
  return format.kind === 'float' && format.hasInfinity ? pastLargest(format, 2) : undefined;
}

/** Rounds to the nearest value of the format, with ties to even. */
export function castNumber(value: Num, format: NumberFormat): Num {
  const isBelow = exact.compare(value, format.min) < 0;
  if (isBelow || exact.compare(value, format.max) > 0) {
    const overflow = overflowOf(format);
    if (overflow === undefined || exact.compare(isBelow ? exact.negate(value) : value, overflow) < 0)
      return isBelow ? format.min : format.max;
    return isBelow ? -Infinity : Infinity;
  }
  if (format.kind === 'integer') return roundHalfToEven(value);
  const unit = unitAt(value, format);
  return exact.multiply(roundHalfToEven(exact.divide(value, unit)), unit);
}

export const LARGEST_DOUBLE = exact.fromDouble(Number.MAX_VALUE);

/** The range that a constant input's elements must lie in. For an unknown format it is the range of a double. */
export function elementRange(format: NumberFormat | undefined): readonly [min: Num, max: Num] {
  if (format?.kind === 'integer') return [format.min, format.max];
  // The limit has some slack, because the largest float is usually printed rounded up, as 3.4028235e38 is.
  const max = format && exact.compare(format.max, LARGEST_DOUBLE) < 0 ? pastLargest(format, 4) : LARGEST_DOUBLE;
  return [format && exact.compare(format.min, 0) > 0 ? 0 : exact.negate(max), max];
}

/**
 * Boundary values for testing a cast: the ends of the range, the overflow threshold, ties, and their neighbours. The
 * caller adds their negatives.
 */
export function edgesOf(format: NumberFormat): Num[] {
  const { max } = format;
  const ends = [max, exact.subtract(max, 1), exact.add(max, 1), exact.add(max, 2)];
  if (format.kind === 'integer') return ends;
  const { precision, minExponent } = format;
  const overflow = pastLargest(format, 2);
  const ties = [1, 3].map((odd) => exact.add(powerOfTwo(precision), odd));
  const tiny = [1, 0].map((bits) => powerOfTwo(bits + minExponent - precision));
  return [...ends, overflow, exact.subtract(overflow, 1), ...ties, ...tiny];
}
