import { parseNumber } from '../base/number.js';

/** In characters. It leaves room for a list of the longest length. */
export const MAX_LINE_LENGTH = 2 ** 22;

/** A double holds any 15 digits between 1e-99 and 1e99 well enough to give their text back. */
const MAYBE_INEXACT = /[\d.]{16}|\d[eE][+-]?\d{3}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Like `JSON.parse`, but a number that a double would round becomes an exact one. @throws SyntaxError */
export function parseExactJson(text: string): unknown {
  const json: unknown = JSON.parse(text);
  if (!MAYBE_INEXACT.test(text)) return json;
  const numbers: string[] = [];
  const indexed = text.replace(STRING_OR_NUMBER, (token) =>
    token[0] === '"' ? token : String(numbers.push(token) - 1),
  );
  return JSON.parse(indexed, (_key, value: unknown) => {
    const source = typeof value === 'number' ? numbers[value] : undefined;
    return source === undefined ? value : (parseNumber(source) ?? Number(source));
  });
}
