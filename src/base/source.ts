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

const lineStartsByFile = new WeakMap<SourceFile, number[]>();

function lineStarts(file: SourceFile): number[] {
  let starts = lineStartsByFile.get(file);
  if (!starts) {
    starts = [0];
    for (const match of file.text.matchAll(/\r\n?|\n/g)) starts.push(match.index + match[0].length);
    lineStartsByFile.set(file, starts);
  }
  return starts;
}

export function positionOf({ file, start }: Span): Position {
  const starts = lineStarts(file);
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= start) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: start - (starts[low] ?? 0) + 1 };
}

export function lineText(file: SourceFile, line: number): string {
  const starts = lineStarts(file);
  return file.text.slice(starts[line - 1], starts[line]).replace(/[\r\n]+$/, '');
}

export function textOf({ file, start, end }: Span): string {
  return file.text.slice(start, end);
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
