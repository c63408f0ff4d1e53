// Reads the numeric settings of optable.yaml: tensor limits, constants and the number formats of data types.

import { compare, formatNumber, fromDouble, type Num, parseNumber, ratio } from '../../base/number.js';
import { didYouMean } from '../../base/wording.js';
import type { NumberFormat, StatedFormats } from '../../model/number-formats.js';
import { castNumber, FLOAT_NAMES, floatFormat, formatOf } from '../../model/number-formats.js';
import type { TensorLimits } from '../../model/specification.js';
import type { Entry } from './entry.js';
import { Fields, KEYS } from './fields.js';
import { entriesByType } from './read-types.js';

const LARGEST_LIMIT = ratio(2n ** 63n - 1n);

export function readWhole(entry: Entry | undefined, least: number, most: Num): Num | undefined {
  const word = entry?.asText();
  if (!entry || !word) return undefined;
  const value = /^-?\d+$/.test(word.text) ? parseNumber(word.text) : undefined;
  if (value !== undefined && compare(value, least) >= 0 && compare(value, most) <= 0) return value;
  const message = `\`${entry.key.text}\` must be a whole number from ${least} to ${formatNumber(most)}.`;
  return entry.invalid(message);
}

function readNumber(entry: Entry): Num | undefined {
  const word = entry.asText();
  if (!word) return undefined;
  const message = `\`${word.text}\` is not a number. Write its digits, as in \`8\`, \`0.5\` or \`1e-5\`.`;
  return parseNumber(word.text) ?? entry.invalid(message);
}

export function readLimits(entry: Entry | undefined): Partial<TensorLimits> {
  if (!entry) return {};
  const fields = new Fields(entry, 'limits');
  const limits = KEYS.limits.map((key) => {
    const [least, most] = key === 'minDimension' ? [0, 1] : [1, LARGEST_LIMIT];
    return [key, readWhole(fields.get(key), least, most)];
  });
  return Object.fromEntries(limits.filter(([, value]) => value !== undefined));
}

export function readConstants(entries: readonly Entry[], typeNames: readonly string[]): Map<string, Num> {
  const constants = new Map<string, Num>();
  for (const entry of entries) {
    const { text: name, span } = entry.key;
    entry.checkName('a constant');
    const meaning = typeNames.includes(name)
      ? 'is a data type or a type set'
      : /^(?:n|any)$/i.test(name) && 'means any rank';
    if (meaning) entry.report('duplicate-name', span, `\`${name}\` ${meaning}. Rename the constant.`);
    // An invalid constant gets the value 1, so that its uses are not also reported as unknown names.
    constants.set(name, readNumber(entry) ?? 1);
  }
  return constants;
}

function readFloatFormat(entry: Entry): NumberFormat | undefined {
  const fields = new Fields(entry, 'numberFormat');
  const precision = readWhole(fields.need('precision', '4'), 1, 53);
  const minExponent = readWhole(fields.need('minExponent', '-6'), -1022, 0);
  const stated = fields.need('largest', '448');
  const largest = stated && readNumber(stated);
  const hasInfinity = fields.flag('infinity') ?? false;
  if (!stated || precision === undefined || minExponent === undefined || largest === undefined) return undefined;
  const upTo = (max: Num): NumberFormat => floatFormat(Number(precision), Number(minExponent), max, hasInfinity);
  // Round `largest` to the format's precision, so that an approximation such as 3.4028235e38 is enough.
  const max = castNumber(largest, upTo(fromDouble(2 ** 1023)));
  if (compare(max, 0) > 0 && compare(max, fromDouble(2 ** 1023)) < 0) return upTo(max);
  return stated.invalid('`largest` must be above 0 and below 2^1023.');
}

function readFormat(entry: Entry): NumberFormat | undefined {
  if (entry.value.kind === 'map') return readFloatFormat(entry);
  const word = entry.asText();
  const format = word && formatOf(word.text);
  if (format || !word) return format;
  const hint =
    didYouMean(word.text, FLOAT_NAMES) ||
    ' Name one such as `float32` or `uint4`, or write `{precision: 4, minExponent: -6, largest: 448}`.';
  return entry.report('unknown-name', word.span, `\`${word.text}\` is not a known format.${hint}`);
}

export function readNumberFormats(entry: Entry, dataTypes: readonly string[]): StatedFormats {
  return entriesByType(entry, dataTypes).flatMap((stated) => {
    const format = readFormat(stated);
    return format ? [{ dataType: stated.key.text, format }] : [];
  });
}
