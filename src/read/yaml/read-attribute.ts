import { formatNumber, parseNumber } from '../../base/number.js';
import { didYouMean, listed } from '../../base/wording.js';
import type { Problems } from '../../findings/finding.js';
import { enumOf, parseAttributeType, printAttributeType } from '../../language/attribute-type.js';
import { isInRange, type ParameterType, rangeOf } from '../../model/specification.js';
import type { Variables } from '../../model/table.js';
import type { Value } from '../../model/value.js';
import {
  type Fields,
  itemsOf,
  readBoolean,
  readText,
  readWords,
  report,
  reportMisspelt,
  wrongShape,
} from './fields.js';
import type { KeyOf } from './keys.js';
import type { Entry, TextNode } from './yaml-tree.js';

export interface Attribute {
  /** The type is absent if its declaration has an error. */
  readonly type?: ParameterType;
  readonly optional: boolean;
  readonly default?: Value;
}

function readType(entry: Entry | undefined, variables: Variables, problems: Problems): ParameterType | undefined {
  if (!entry) return undefined;
  const variable = entry.value.kind === 'text' && variables.get(entry.value.text);
  if (variable) return { kind: 'enum', values: variable.types };
  if (entry.value.kind === 'text') return parseAttributeType(entry.value, problems);
  if (entry.value.kind === 'map')
    return wrongShape(entry, 'a type such as `uint`, `[a, b]` or `list of uint`', problems);
  const words = readWords(entry, problems);
  if (words.length > 0) return enumOf(words, problems);
  return report(problems, 'invalid-value', entry.value.span, 'An enum needs at least one value, as in `[a, b]`.');
}

function readNumber({ text, span }: TextNode, type: ParameterType, problems: Problems): Value | undefined {
  const value = parseNumber(text);
  const integer = type.kind === 'uint' || type.kind === 'int' ? type : undefined;
  if (value !== undefined && (!integer || isInRange(value, integer))) return value;
  const wanted = integer
    ? `a whole number from ${rangeOf(integer).map(formatNumber).join(' to ')}`
    : 'a finite number, such as `0.5` or `1e-5`';
  const message = `The default \`${text}\` is not of the type ${printAttributeType(type)}. Write ${wanted}.`;
  return report(problems, 'invalid-value', span, message);
}

function readChoice({ text, span }: TextNode, values: readonly string[], problems: Problems): Value | undefined {
  if (values.includes(text)) return text;
  const hint = /[“”‘’]/.test(text) ? ' Remove the smart quotes.' : didYouMean(text, values);
  return reportMisspelt(problems, { text, span }, `The default \`${text}\` is not ${listed(values)}.${hint}`, values);
}

function readDefault(
  entry: Entry,
  type: ParameterType,
  dataTypes: readonly string[],
  problems: Problems,
): Value | undefined {
  const isList = entry.value.kind === 'list';
  if (type.kind === 'union') {
    const member = type.members.find(({ kind }) => (kind === 'list') === isList);
    return member && readDefault(entry, member, dataTypes, problems);
  }
  if (type.kind === 'list') {
    if (!isList) return wrongShape(entry, 'a list in square brackets', problems);
    return itemsOf(entry).flatMap((item) => {
      const value = readDefault(item, type.item, dataTypes, problems);
      return value === undefined ? [] : [value];
    });
  }
  if (type.kind === 'bool') return readBoolean(entry, problems);
  if (type.kind === 'string' && entry.value.kind === 'text') return entry.value.text;
  const word = readText(entry, problems);
  if (!word) return undefined;
  if (type.kind === 'uint' || type.kind === 'int' || type.kind === 'float') return readNumber(word, type, problems);
  return readChoice(word, type.kind === 'enum' ? type.values : dataTypes, problems);
}

export function readAttribute(
  fields: Fields<KeyOf<'attribute'>>,
  dataTypes: readonly string[],
  variables: Variables,
  problems: Problems,
): Attribute {
  const type = readType(fields.need('type', 'uint'), variables, problems);
  const stated = fields.raw('default');
  const optional = fields.flag('optional');
  if (stated && optional === false) {
    const message = 'An attribute with a default is optional. Remove `default` or `optional: false`.';
    report(problems, 'invalid-value', stated.key.span, message);
  }
  return {
    type,
    optional: optional ?? stated !== undefined,
    default: stated && type && readDefault(stated, type, dataTypes, problems),
  };
}
