// Maps offsets in the value of a YAML scalar back to the file, so that a finding can point into quoted or folded text.
import type { Scalar } from 'yaml';
import { type LocatedText, type Span, spanAt } from '../../base/source.js';

export type TextNode = { readonly kind: 'text'; readonly span: Span; readonly style: Scalar.Type } & LocatedText;

/** For each kind of quote, this matches one source character or escape sequence that is not white space. */
const PIECES: Partial<Record<Scalar.Type, RegExp>> = {
  QUOTE_SINGLE: /''|\S/g,
  QUOTE_DOUBLE: /\\(?:x..|u.{4}|U.{8}|.)|\S/gs,
};

/** How many UTF-16 code units, not counting white space, a character or an escape sequence stands for. */
function widthOf(piece: string): number {
  if (piece.length === 1 || piece === "''") return 1;
  if (piece.length === 2) return /[\sntrvf_LP]/.test(piece.charAt(1)) ? 0 : 1;
  return String.fromCodePoint(Number.parseInt(piece.slice(2), 16)).replace(/\s/, '').length;
}

/**
 * Gives the start and end offset in the file for each character of `text`. Quoting and folding change only white space
 * and escapes, so the other characters of the value and the source correspond in order.
 */
function align(text: string, source: string, offset: number, style: Scalar.Type): [Uint32Array, Uint32Array] {
  const starts = new Uint32Array(text.length + 1);
  const ends = new Uint32Array(text.length + 1);
  let at = 0;
  let end = offset;
  const skipSpace = (): void => {
    for (; at < text.length && /\s/.test(text.charAt(at)); at++) starts[at] = ends[at + 1] = end;
  };
  ends[0] = offset;
  for (const { 0: piece, index } of source.matchAll(PIECES[style] ?? /\S/g)) {
    for (let width = widthOf(piece); width > 0; width--) {
      skipSpace();
      starts[at] = offset + index;
      end = offset + index + piece.length;
      ends[++at] = end;
    }
  }
  skipSpace();
  starts[text.length] = end;
  return [starts, ends];
}

/** Trims a scalar's value, and returns it with a mapping from its offsets to the source in `span`. */
export function textNode(value: string, span: Span, source: string, style: Scalar.Type = 'PLAIN'): TextNode {
  const isBlock = style.startsWith('BLOCK');
  const text = isBlock ? value.replace(/^\n+/, '').trimEnd() : value.trim();
  const quote = style.startsWith('QUOTE') ? 1 : 0;
  const start = span.start + (isBlock ? source.slice(span.start, span.end).search(/\n|$/) : quote);
  const inside = source.slice(start, span.end - quote);
  let places: [Uint32Array, Uint32Array] | undefined;
  const spanOf = (from: number, to: number): Span => {
    if (inside === text) return spanAt(span.file, start + from, start + to);
    places ??= align(text, inside, start, style);
    const first = places[0][from] ?? start;
    return spanAt(span.file, first, Math.max(first, places[1][to] ?? first));
  };
  return { kind: 'text', span, style, text, spanOf };
}
