// Writes values as JavaScript literals.
import { formatNumber, isInteger, isNum, type Num, toDouble } from '../base/number.js';
import { Between, isList, Tensor, type Value } from '../model/value.js';

/** Matches what could end a string, a comment or a script element, and characters that a reader can't see. */
const UNSAFE = /[\p{C}\u2028\u2029]|(?<=\*)\/|<(?=[/!])/gu;

function stringLiteral(text: string): string {
  const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return `'${text.replace(/['\\]/g, '\\$&').replace(UNSAFE, escaped)}'`;
}

function numberLiteral(value: Num, allowsBigInt: boolean): string {
  const double = toDouble(value);
  if (!isInteger(value) || Math.abs(double) > 2 ** 64) return String(double);
  const digits = formatNumber(value);
  return allowsBigInt && BigInt(digits) !== BigInt(double) ? `${digits}n` : digits;
}

/** Writes a tensor as its descriptor. With `allowsBigInt`, a 64-bit integer that a double would round is a BigInt. */
export function literal(value: Value, allowsBigInt = true): string {
  if (isNum(value)) return numberLiteral(value, allowsBigInt);
  if (isList(value)) return `[${value.map((item) => literal(item, allowsBigInt)).join(', ')}]`;
  if (value instanceof Between) return `{min: ${literal(value.min)}, max: ${literal(value.max)}}`;
  if (!(value instanceof Tensor)) return typeof value === 'string' ? stringLiteral(value) : String(value);
  const elements = value.value === undefined ? '' : `, value: ${literal(value.value)}`;
  return `{dataType: ${literal(value.dataType)}, shape: ${literal(value.sizes)}${elements}}`;
}

export function propertyKey(name: string): string {
  // As a plain key, `__proto__` would set the object's prototype.
  return /^[a-z]\w*$/i.test(name) ? name : `[${stringLiteral(name)}]`;
}
