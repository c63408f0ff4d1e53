// Reads the numeric settings of optable.yaml: tensor limits, constants and the number formats of data types.

import { compare, formatNumber, fromDouble, type Num, parseNumber, ratio } from '../../base/number.js';
import { didYouMean, listed } from '../../base/wording.js';
import type { Problems } from '../../findings/finding.js';
import {
  castNumber,
  FLOAT_NAMES,
  floatFormat,
  formatOf,
  type NumberFormat,
  type StatedFormats,
} from '../../model/number-formats.js';
import type { TensorLimits } from '../../model/specification.js';
import { checkName, Fields, readEntries, readText, report } from './fields.js';
import { KEYS } from './keys.js';
import type { Entry } from './yaml-tree.js';

const LARGEST_LIMIT = ratio(2n ** 63n - 1n);

function readWhole(entry: Entry | undefined, least: number, most: Num, problems: Problems): Num | undefined {
  const word = readText(entry, problems);
  if (!entry || !word) return undefined;
  const value = /^-?\d+$/.test(word.text) ? parseNumber(word.text) : undefined;
  if (value !== undefined && compare(value, least) >= 0 && compare(value, most) <= 0) return value;
  const message = `\`${entry.key.text}\` must be a whole number from ${least} to ${formatNumber(most)}.`;
  return report(problems, 'invalid-value', word.span, message);
}

function readNumber(entry: Entry | undefined, problems: Problems): Num | undefined {
  const word = readText(entry, problems);
  if (!word) return undefined;
  const message = `\`${word.text}\` is not a number. Write its digits, as in \`8\`, \`0.5\` or \`1e-5\`.`;
  return parseNumber(word.text) ?? report(problems, 'invalid-value', word.span, message);
}

export function readLimits(entry: Entry | undefined, problems: Problems): Partial<TensorLimits> {
  if (!entry) return {};
  const fields = new Fields(entry, KEYS.limits, problems);
  const limits = KEYS.limits.map((key) => {
    const [least, most] = key === 'minDimension' ? [0, 1] : [1, LARGEST_LIMIT];
    return [key, readWhole(fields.get(key), least, most, problems)];
  });
  return Object.fromEntries(limits.filter(([, value]) => value !== undefined));
}

export function readConstants(
  entry: Entry | undefined,
  typeNames: readonly string[],
  problems: Problems,
): Map<string, Num> {
  const constants = new Map<string, Num>();
  for (const constant of readEntries(entry, problems)) {
    const { text: name, span } = constant.key;
    checkName(constant.key, 'a constant', problems);
    const meaning = typeNames.includes(name)
      ? 'is a data type or a type set'
      : /^(?:n|any)$/i.test(name) && 'means any rank';
    if (meaning) report(problems, 'duplicate-name', span, `\`${name}\` ${meaning}. Rename the constant.`);
    // An invalid constant gets the value 1, so that its uses are not also reported as unknown names.
    constants.set(name, readNumber(constant, problems) ?? 1);
  }
  return constants;
}

function readFloatFormat(entry: Entry, problems: Problems): NumberFormat | undefined {
  const fields = new Fields(entry, KEYS.numberFormat, problems);
  const precision = readWhole(fields.need('precision', '4'), 1, 53, problems);
  const minExponent = readWhole(fields.need('minExponent', '-6'), -1022, 0, problems);
  const stated = fields.need('largest', '448');
  const largest = readNumber(stated, problems);
  const hasInfinity = fields.flag('infinity') ?? false;
  if (!stated || precision === undefined || minExponent === undefined || largest === undefined) return undefined;
  const upTo = (max: Num): NumberFormat => floatFormat(Number(precision), Number(minExponent), max, hasInfinity);
  // Round `largest` to the format's precision, so that an approximation such as 3.4028235e38 is enough.
  const max = castNumber(largest, upTo(fromDouble(2 ** 1023)));
  if (compare(max, 0) > 0 && compare(max, fromDouble(2 ** 1023)) < 0) return upTo(max);
  return report(problems, 'invalid-value', stated.value.span, '`largest` must be above 0 and below 2^1023.');
}

function readFormat(entry: Entry, problems: Problems): NumberFormat | undefined {
  if (entry.value.kind === 'map') return readFloatFormat(entry, problems);
  const word = readText(entry, problems);
  const format = word && formatOf(word.text);
  if (format || !word) return format;
  const hint =
    didYouMean(word.text, FLOAT_NAMES) ||
    ' Name one such as `float32` or `uint4`, or write `{precision: 4, minExponent: -6, largest: 448}`.';
  return report(problems, 'unknown-name', word.span, `\`${word.text}\` is not a known format.${hint}`);
}

export function readNumberFormats(
  entry: Entry | undefined,
  dataTypes: readonly string[],
  problems: Problems,
): StatedFormats | undefined {
  if (!entry) return undefined;
  return readEntries(entry, problems).flatMap((stated) => {
    const { text: dataType, span } = stated.key;
    if (!dataTypes.includes(dataType)) {
      const hint = didYouMean(dataType, dataTypes) || ` \`dataTypes\` has ${listed(dataTypes, 'and')}.`;
      report(problems, 'unknown-name', span, `\`${dataType}\` is not a data type.${hint}`);
    }
    const format = readFormat(stated, problems);
    return format ? [{ dataType, format }] : [];
  });
}
