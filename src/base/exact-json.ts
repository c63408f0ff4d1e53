// Parses and prints JSON without rounding its numbers to doubles.
import { isNum, parseNumber } from './number.js';

/** Matches a number that a double might round: one with about 16 digits or more, or with an exponent of 3 digits. */
const MAYBE_INEXACT = /[\d.]{16}|\d[eE][+-]?\d{3}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

function replaceNumbers(json: string, replace: (number: string) => string): string {
  return json.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? token : replace(token)));
}

export function isRecord(json: unknown): json is Readonly<Record<string, unknown>> {
  return typeof json === 'object' && json !== null && !Array.isArray(json) && !isNum(json);
}

/** Like `JSON.parse`, but a number that a double would round becomes an exact one. @throws SyntaxError */
export function parseExactJson(text: string): unknown {
  const json: unknown = JSON.parse(text);
  if (!MAYBE_INEXACT.test(text)) return json;
  const numbers: string[] = [];
  const indexed = replaceNumbers(text, (number) => String(numbers.push(number) - 1));
  return JSON.parse(indexed, (_key, value: unknown) => {
    const source = typeof value === 'number' ? numbers[value] : undefined;
    return source === undefined ? value : (parseNumber(source) ?? Number(source));
  });
}

/** Like `JSON.stringify`, but a bigint is written as a number. */
export function printExactJson(json: unknown, indent?: number): string {
  const numbers: string[] = [];
  const indexOf = (_key: string, value: unknown): unknown =>
    typeof value === 'bigint' || Number.isFinite(value) ? numbers.push(String(value)) - 1 : value;
  return replaceNumbers(JSON.stringify(json, indexOf, indent), (index) => numbers[Number(index)] as string);
}
