import { location } from 'vfile-location';
import { AnchoredSpan, anchors } from './anchor.js';
import { cached } from './cache.js';
import { countUpTo } from './collections.js';

export interface SourceFile {
  /** As findings print it. */
  readonly path: string;
  /** Decoded, with no byte order mark. Line ends are as saved. */
  readonly text: string;
  /** Where a text that was put together comes from, in order. A place that is shown to a user goes through `asSaved`. */
  readonly pieces?: readonly Piece[];
}

/** It lasts up to the next. */
export interface Piece {
  readonly start: number;
  readonly saved: Span;
  /** Otherwise it replaces all of `saved`, as a macro's text does. */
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

/** A string whose characters can be traced to the file, although quoting or folding moved them. */
export interface LocatedText {
  readonly text: string;
  spanOf(start: number, end: number): Span;
}

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

type LineIndex = ReturnType<typeof location>;

const lineIndexes = new WeakMap<SourceFile, LineIndex>();

function lineIndexOf(file: SourceFile): LineIndex {
  return cached(lineIndexes, file, () => location(file.text));
}

const pieceStarts = new WeakMap<SourceFile, number[]>();

/** The span in the file that the user edits. One that runs on into another file ends with its first piece. */
export function asSaved(span: Span): Span {
  const { file, start, end } = span;
  const { pieces } = file;
  if (!pieces?.length) return span;
  const starts = cached(pieceStarts, file, () => pieces.map((piece) => piece.start));
  const pieceAt = (offset: number): Piece => pieces[countUpTo(starts, offset) - 1] as Piece;
  const [first, last] = [pieceAt(start), pieceAt(Math.max(start, end - 1))];
  const from = first.saved.start + (first.verbatim ? start - first.start : 0);
  const to = last.verbatim ? last.saved.start + end - last.start : last.saved.end;
  const isWhole = first.saved.file === last.saved.file && from <= to;
  return spanAt(first.saved.file, from, isWhole ? to : first.saved.end);
}

/** The reverse of `asSaved`: where a place in a saved file first stands in `file`. In a macro, that is its start. */
export function offsetIn(file: SourceFile, isSaved: (file: SourceFile) => boolean, offset: number): number | undefined {
  if (!file.pieces?.length) return isSaved(file) ? offset : undefined;
  const piece = file.pieces.find(({ saved }) => saved.start <= offset && offset < saved.end && isSaved(saved.file));
  return piece && piece.start + (piece.verbatim ? offset - piece.saved.start : 0);
}

export function positionOf(span: Span): Position {
  const { file, start } = asSaved(span);
  const { line, column } = lineIndexOf(file).toPoint(Math.min(start, file.text.length)) ?? { line: 1, column: 1 };
  return { line, column };
}

export function lineText(file: SourceFile, line: number): string {
  const { toOffset } = lineIndexOf(file);
  return file.text
    .slice(toOffset({ line, column: 1 }), toOffset({ line: line + 1, column: 1 }))
    .replace(/[\r\n]+$/, '');
}

export function textOf({ file, start, end }: Span): string {
  return file.text.slice(start, end);
}

/** Makes each lone CR an LF, which keeps every offset. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

/** The comments of HTML, WebIDL and YAML. One of HTML holds no other, or unclosed ones would take quadratic time. */
export const COMMENT = /<!--(?:(?!<!--).)*?-->|\/\*(?:(?!\/\*).)*?\*\/|(?<=\s)(?:\/\/|#)[^\r\n]*/gs;

/** Blanks them, which keeps every offset and line. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT, (comment) => comment.replace(/\S/g, ' '));
}

const MAX_EXCERPT = 60;

/** The text on one line, cut short, for a message. */
export function excerptOf(span: Span): string {
  const text = textOf(spanAt(span.file, span.start, Math.min(span.end, span.start + 4 * MAX_EXCERPT))).replace(
    /\s+/g,
    ' ',
  );
  return text.length > MAX_EXCERPT ? `${text.slice(0, MAX_EXCERPT)}…` : text;
}

/** Text that stands in its file unchanged. */
export function verbatim(file: SourceFile, start = 0, end: number = file.text.length): LocatedText {
  return { text: file.text.slice(start, end), spanOf: (from, to) => spanAt(file, start + from, start + to) };
}

/** Where `word` first stands in `span`, or else all of `span`. */
export function wordIn(span: Span, word: string): Span {
  const { file, start, end } = span;
  const whole = new RegExp(`(?<!\\w)${word.replace(/\W/g, '\\$&')}(?!\\w)`);
  const offset = file.text.slice(start, end).search(whole);
  return offset < 0 ? span : spanAt(file, start + offset, start + offset + word.length);
}

/** Whether `inner` starts in `outer`. */
export function covers(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.start < outer.end;
}

/** `text` in the place of `span`. */
export interface Edit {
  readonly span: Span;
  readonly text: string;
}

/** `text` from `start` to `end`, with each span replaced. The spans are in order and do not overlap. */
export function splice(text: string, edits: readonly Edit[], start = 0, end?: number): string {
  const pieces = edits.flatMap((edit, index) => [
    text.slice(edits[index - 1]?.span.end ?? start, edit.span.start),
    edit.text,
  ]);
  return pieces.join('') + text.slice(edits.at(-1)?.span.end ?? start, end);
}

/** The whole line on which a span starts. */
export function lineAround({ file, start }: Span): Span {
  const end = file.text.indexOf('\n', start);
  return spanAt(file, file.text.lastIndexOf('\n', start - 1) + 1, end < 0 ? file.text.length : end);
}
