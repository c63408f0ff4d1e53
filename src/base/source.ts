import { location } from 'vfile-location';

export interface SourceFile {
  /** As findings print it. */
  readonly path: string;
  /** Decoded, with no byte order mark. Line ends are as saved. */
  readonly text: string;
}

/** A range of a file's text, in UTF-16 offsets. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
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
  const index = lineIndexes.get(file) ?? location(file.text);
  lineIndexes.set(file, index);
  return index;
}

export function positionOf({ file, start }: Span): Position {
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

const MAX_EXCERPT = 60;

/** The text on one line, cut short, for a message. */
export function excerptOf(span: Span): string {
  const text = textOf({ ...span, end: Math.min(span.end, span.start + 4 * MAX_EXCERPT) }).replace(/\s+/g, ' ');
  return text.length > MAX_EXCERPT ? `${text.slice(0, MAX_EXCERPT)}…` : text;
}

/** Text that stands in its file unchanged. */
export function verbatim(file: SourceFile, start = 0, end: number = file.text.length): LocatedText {
  return { text: file.text.slice(start, end), spanOf: (from, to) => ({ file, start: start + from, end: start + to }) };
}

/** Where `word` first stands in `span`, or else all of `span`. */
export function wordIn(span: Span, word: string): Span {
  const { file, start, end } = span;
  const whole = new RegExp(`(?<!\\w)${word.replace(/\W/g, '\\$&')}(?!\\w)`);
  const offset = file.text.slice(start, end).search(whole);
  return offset < 0 ? span : { file, start: start + offset, end: start + offset + word.length };
}

/** Whether `inner` starts in `outer`. */
export function covers(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.start < outer.end;
}
