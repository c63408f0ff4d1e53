import { eastAsianWidth } from 'get-east-asian-width';
import { asSaved, lineText, positionOf, type Span } from '../../base/source.js';
import { type Paint, printable, type Style } from '../terminal.js';

const MAX_WIDTH = 160;
const CONTEXT = 40;

/** Blanks as wide as the text. Combining marks take no column, and East Asian characters and emoji take two. */
function blanksFor(text: string): string {
  const blank = (character: string): string => ' '.repeat(eastAsianWidth(character.codePointAt(0) ?? 0));
  return text.replace(/\p{M}/gu, '').replace(/[^\t]/gu, blank);
}

/** The span's first line, with the span marked under it. A long line is cut around the span's start. */
export function codeFrame(place: Span, paint: Paint, style: Style): string[] {
  const span = asSaved(place);
  const { line, column } = positionOf(span);
  const whole = lineText(span.file, line).trimEnd();
  if (whole === '') return [];
  const from = whole.length > MAX_WIDTH ? Math.max(0, column - 1 - CONTEXT) : 0;
  const to = from + MAX_WIDTH;
  const before = (from > 0 ? '…' : '') + whole.slice(from, column - 1);
  const rest = whole.slice(column - 1, to);
  const marks = '^'.repeat(Math.max(1, blanksFor(rest.slice(0, span.end - span.start)).length));
  return [
    `${paint('dim', `${line} |`)} ${printable(before + rest)}${to < whole.length ? '…' : ''}`,
    `${paint('dim', `${' '.repeat(String(line).length)} |`)} ${blanksFor(before)}${paint(style, marks)}`,
  ];
}
