import { type Location, location } from 'vfile-location';
import { AnchoredSpan, anchors } from './anchor.js';
import { cached } from './cache.js';
import { firstWhere } from './collections.js';
import type { Place, PlaceRange } from './public-data.js';

export interface SourceFile {
  /** The path as it is printed in findings. */
  readonly path: string;
  /** The decoded text, without a byte order mark. Line ends are as they were saved. */
  readonly text: string;
  /**
   * The source map of a text that was assembled from includes and macros, in order. Pass a span through `asSaved`
   * before showing it to a user.
   */
  readonly pieces?: readonly Piece[];
}

/** A part of an assembled text, from `start` to the next piece, and the span of the saved file that it came from. */
export interface Piece {
  readonly start: number;
  readonly saved: Span;
  /** With true, the piece is a copy of `saved`. With false, it replaces all of `saved`, as a macro's expansion does. */
  readonly verbatim: boolean;
}

/**
 * A range of a file's text, in UTF-16 offsets. Make one with `spanAt`. The private member makes the compiler refuse an
 * object literal or a spread copy, whose offsets would not follow an edit in the language server.
 */
export declare class Span {
  private readonly brand: never;
  get file(): SourceFile;
  get start(): number;
  get end(): number;
}

export function spanAt(file: SourceFile, start: number, end: number): Span {
  const anchor = anchors.get(file);
  return (anchor ? new AnchoredSpan(anchor, start, end) : { file, start, end }) as Span;
}

/** Returns a copy of a span that stays in the present version of its file, whatever edits follow. */
export function pinned({ file, start, end }: Span): Span {
  return { file, start, end } as Span;
}

/** A name, or another short text, and where it is written. */
export interface Word {
  readonly text: string;
  readonly span: Span;
}

/** A string whose offsets can be mapped back to its file, even where YAML quoting or folding changed them. */
export interface LocatedText {
  readonly text: string;
  spanOf(start: number, end: number): Span;
}

const lineIndexes = new WeakMap<SourceFile, Location>();
const lineIndexOf = (file: SourceFile): Location => cached(lineIndexes, file, () => location(file.text));

/**
 * Maps a span of an assembled text to the saved file that the user edits. If the span crosses into another file, the
 * result ends where its first piece ends.
 */
export function asSaved(span: Span): Span {
  const { file, start, end } = span;
  const { pieces } = file;
  if (!pieces?.length) return span;
  const pieceAt = (offset: number): Piece =>
    pieces[firstWhere(-1, pieces.length, (at) => (pieces[at] as Piece).start > offset) - 1] as Piece;
  const [first, last] = [pieceAt(start), pieceAt(Math.max(start, end - 1))];
  const from = first.saved.start + (first.verbatim ? start - first.start : 0);
  const to = last.verbatim ? last.saved.start + end - last.start : last.saved.end;
  const isWhole = first.saved.file === last.saved.file && from <= to;
  return spanAt(first.saved.file, from, isWhole ? to : first.saved.end);
}

/**
 * The reverse of `asSaved`: maps an offset of a saved file to its first occurrence in `file`. An offset inside a macro
 * maps to the start of the expansion.
 */
export function offsetIn(file: SourceFile, isSaved: (file: SourceFile) => boolean, offset: number): number | undefined {
  if (!file.pieces?.length) return isSaved(file) ? offset : undefined;
  const piece = file.pieces.find(({ saved }) => saved.start <= offset && offset < saved.end && isSaved(saved.file));
  return piece && piece.start + (piece.verbatim ? offset - piece.saved.start : 0);
}

export function positionOf(span: Span): Omit<Place, 'file'> {
  const { file, start } = asSaved(span);
  const { line, column } = lineIndexOf(file).toPoint(Math.min(start, file.text.length)) ?? { line: 1, column: 1 };
  return { line, column };
}

export function placeOf(span: Span): Place {
  return { file: asSaved(span).file.path, ...positionOf(span) };
}

export function rangeOf(span: Span): PlaceRange {
  const { file, end } = asSaved(span);
  const { line, column } = positionOf(spanAt(file, end, end));
  return { ...placeOf(span), endLine: line, endColumn: column };
}

/** The whole line on which a span starts, without its line end. */
export function lineAround({ file, start }: Span): Span {
  const { toOffset, toPoint } = lineIndexOf(file);
  const from = toOffset({ line: toPoint(Math.min(start, file.text.length))?.line ?? 1, column: 1 }) ?? 0;
  return spanAt(file, from, from + file.text.slice(from).search(/[\r\n]|$/));
}

export function textOf({ file, start, end }: Span): string {
  return file.text.slice(start, end);
}

/** Replaces each lone CR with LF. Offsets do not change. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

/**
 * Matches a comment of HTML, WebIDL or YAML. A match stops at a second opener, as otherwise many unclosed comments
 * would take quadratic time.
 */
export const COMMENT = /<!--(?:(?!<!--).)*?-->|\/\*(?:(?!\/\*).)*?\*\/|(?<=\s)(?:\/\/|#)[^\r\n]*/gs;

/** Replaces comments with spaces, so that offsets and line numbers do not change. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT, (comment) => comment.replace(/\S/g, ' '));
}

const MAX_EXCERPT = 60;

/** Returns the span's text on one line and shortened, for quoting in a message. */
export function excerptOf({ file, start, end }: Span): string {
  const text = file.text.slice(start, Math.min(end, start + 4 * MAX_EXCERPT)).replace(/\s+/g, ' ');
  return text.length > MAX_EXCERPT ? `${text.slice(0, MAX_EXCERPT)}…` : text;
}

export function verbatim(file: SourceFile): LocatedText {
  return { text: file.text, spanOf: (start, end) => spanAt(file, start, end) };
}

export function slice({ text, spanOf }: LocatedText, start: number, end: number): LocatedText {
  return { text: text.slice(start, end), spanOf: (from, to) => spanOf(start + from, start + to) };
}

/** Finds the matches of a global `pattern` in `span`. `text` may be a copy of the span's text with parts blanked. */
export function matchesIn(span: Span, pattern: RegExp, text: string = textOf(span)): Span[] {
  const { file, start } = span;
  return [...text.matchAll(pattern)].map(({ index, 0: { length } }) =>
    spanAt(file, start + index, start + index + length),
  );
}

/** Returns the span of the first whole-word occurrence of `word` in `span`, or `span` itself if there is none. */
export function wordIn(span: Span, word: string): Span {
  return matchesIn(span, new RegExp(`(?<!\\w)${word.replace(/\W/g, '\\$&')}(?!\\w)`, 'g'))[0] ?? span;
}

/** Tells whether `inner` starts inside `outer`. It need not end there. */
export function covers(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.start < outer.end;
}

export interface Edit {
  readonly span: Span;
  readonly text: string;
}

/** Returns `text` from `start` to `end`, with the edits applied. The edits must be in order and must not overlap. */
export function splice(text: string, edits: readonly Edit[], start = 0, end?: number): string {
  const pieces = edits.flatMap((edit, index) => [
    text.slice(edits[index - 1]?.span.end ?? start, edit.span.start),
    edit.text,
  ]);
  return pieces.join('') + text.slice(edits.at(-1)?.span.end ?? start, end);
}
