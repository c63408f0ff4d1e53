import type { Num } from '../../base/number.js';
import * as exact from '../../base/number.js';

interface FloatFormat {
  readonly precision: number;
  readonly maxExponent: number;
}

const FLOAT_FORMATS: ReadonlyMap<string, FloatFormat> = new Map([
  ['float16', { precision: 11, maxExponent: 15 }],
  ['bfloat16', { precision: 8, maxExponent: 127 }],
  ['float32', { precision: 24, maxExponent: 127 }],
  ['float64', { precision: 53, maxExponent: 1023 }],
]);

function powerOfTwo(exponent: number): Num {
  const power = 1n << BigInt(Math.abs(exponent));
  return exponent < 0 ? exact.ratio(1n, power) : exact.ratio(power);
}

function integerRange(dataType: string): readonly [Num, Num] | undefined {
  const [, unsigned, width] = /^(u?)int([1-9]\d{0,2})$/.exec(dataType) ?? [];
  if (width === undefined) return undefined;
  const end = powerOfTwo(Number(width) - (unsigned ? 0 : 1));
  return [unsigned ? 0 : exact.negate(end), exact.subtract(end, 1)];
}

export function isIntegerType(dataType: string): boolean {
  return integerRange(dataType) !== undefined;
}

function roundHalfToEven(value: Num): Num {
  const below = exact.floor(value);
  const order = exact.compare(exact.multiply(exact.subtract(value, below), 2), 1);
  return order > 0 || (order === 0 && exact.modulo(below, 2) === 1) ? exact.add(below, 1) : below;
}

function roundToFloat(value: Num, format: FloatFormat): Num {
  if (value === 0 || !exact.isFiniteNum(value)) return value;
  if (exact.compare(value, 0) < 0) return exact.negate(roundToFloat(exact.negate(value), format));
  const overflow = powerOfTwo(format.maxExponent + 1);
  if (exact.compare(value, overflow) >= 0) return Infinity;
  const minExponent = 1 - format.maxExponent;
  // The logarithm may be one too high, never too low.
  let exponent = Math.max(minExponent, Math.min(format.maxExponent, Math.ceil(Math.log2(exact.toDouble(value)))));
  while (exponent > minExponent && exact.compare(value, powerOfTwo(exponent)) < 0) exponent--;
  const unit = powerOfTwo(exponent - format.precision + 1);
  const rounded = exact.multiply(roundHalfToEven(exact.divide(value, unit)), unit);
  return exact.compare(rounded, overflow) >= 0 ? Infinity : rounded;
}

/** Floats round to nearest; integers clamp, then round. Undefined for a type whose name doesn't give its format. */
export function castNumber(value: Num, dataType: string): Num | undefined {
  const format = FLOAT_FORMATS.get(dataType);
  if (format) return roundToFloat(value, format);
  const range = integerRange(dataType);
  if (!range) return undefined;
  if (exact.compare(value, range[0]) < 0) return range[0];
  return exact.compare(value, range[1]) > 0 ? range[1] : roundHalfToEven(value);
}

/** The largest finite value of a data type. */
export function largestOf(dataType: string): Num | undefined {
  const format = FLOAT_FORMATS.get(dataType);
  if (!format) return integerRange(dataType)?.[1];
  return exact.subtract(powerOfTwo(format.maxExponent + 1), powerOfTwo(format.maxExponent + 1 - format.precision));
}

/** Numbers at which a cast to a data type changes course, and those beside them. Their negatives are such numbers too. */
export function edgesOf(dataType: string): Num[] {
  const largest = largestOf(dataType);
  if (largest === undefined) return [];
  const format = FLOAT_FORMATS.get(dataType);
  const ends = [largest, exact.subtract(largest, 1), exact.add(largest, 1), exact.add(largest, 2)];
  if (!format) return ends;
  const { precision, maxExponent } = format;
  const overflow = exact.add(largest, powerOfTwo(maxExponent - precision));
  const ties = [1, 3].map((odd) => exact.add(powerOfTwo(precision), odd));
  const tiny = [2, 1].map((bits) => powerOfTwo(bits - maxExponent - precision));
  return [...ends, overflow, exact.subtract(overflow, 1), ...ties, ...tiny];
}
