// Lets the language server and `check --fix` reuse what they read from a document before an edit. The spans in those
// results belong to the document's anchor, which logs each edit. A span applies the log when it is next read.
import { diffArrays } from 'diff';
import type { SourceFile } from './source.js';

/** An edit replaced the text from `start` to `end`, and made the file longer by `growth`, which may be negative. */
interface Change {
  readonly start: number;
  readonly end: number;
  readonly growth: number;
}

/** A file's text, and then its views. */
type Texts = readonly [text: string, ...views: string[]];

/** Comparing slices of this length is far faster than comparing one character at a time. */
const STRIDE = 1024;

/** The length of the prefix or suffix that each text shares with its counterpart, or `limit` if that is less. */
function commonLength(a: Texts, b: Texts, side: 'prefix' | 'suffix', limit: number): number {
  let length = 0;
  for (const stride of [STRIDE, 1]) {
    const next = (text = ''): string =>
      side === 'prefix' ? text.slice(length, length + stride) : text.slice(-length - stride, text.length - length);
    while (length + stride <= limit && a.every((text, at) => next(text) === next(b[at]))) length += stride;
  }
  return length;
}

/** The time of a diff grows with the square of the changed lines, so more than this many count as one change. */
const MAX_CHANGED_LINES = 2000;

/** Splits a part of a text into lines, each as a list of the same range in the text and in each of its views. */
function linesOf(texts: Texts, start: number, end: number): string[][] {
  const lines = texts[0].slice(start, end).matchAll(/[^\n]*\n|[^\n]+/g);
  return [...lines].map(({ index, 0: { length } }) =>
    texts.map((text) => text.slice(start + index, start + index + length)),
  );
}

/** Finds the runs of lines that differ. The last comes first, so that none shifts the next one. */
function changesBetween(before: Texts, after: Texts): Change[] {
  const shorter = Math.min(before[0].length, after[0].length);
  const start = commonLength(before, after, 'prefix', shorter);
  const end = before[0].length - commonLength(before, after, 'suffix', shorter - start);
  const growth = after[0].length - before[0].length;
  const parts = diffArrays(linesOf(before, start, end), linesOf(after, start, end + growth), {
    comparator: (a, b) => a.every((line, at) => line === b[at]),
    maxEditLength: MAX_CHANGED_LINES,
  });
  let offset = start;
  const changes = parts?.flatMap(({ value, added, removed }): Change[] => {
    const length = value.reduce((sum, [line = '']) => sum + line.length, 0);
    if (added) return [{ start: offset, end: offset, growth: length }];
    offset += length;
    return removed ? [{ start: offset - length, end: offset, growth: -length }] : [];
  });
  return changes?.reverse() ?? [{ start, end, growth }];
}

/** The anchor of each file that is the latest version of a document. A plain check has none. */
export const anchors = new WeakMap<SourceFile, Anchor>();

/** One document, across all its versions. */
export class Anchor {
  readonly changes: Change[] = [];

  /** @param views Copies of the file's text with parts blanked, such as comments. The readers read these copies. */
  constructor(
    public file: SourceFile,
    private views: readonly string[],
  ) {
    anchors.set(file, this);
  }

  /** Logs what differs in the new version. Views count too, as typing `<!--` hides the text after it. */
  moveTo(file: SourceFile, views: readonly string[]): void {
    if (file === this.file) return;
    this.changes.push(...changesBetween([this.file.text, ...this.views], [file.text, ...views]));
    anchors.delete(this.file);
    anchors.set(file, this);
    this.file = file;
    this.views = views;
  }
}

/** A span that always refers to the latest version of its document. */
export class AnchoredSpan {
  readonly #anchor: Anchor;
  #start: number;
  #end: number;
  /** How many of the anchor's changes the offsets reflect. */
  #applied: number;
  #wasEdited = false;

  constructor(anchor: Anchor, start: number, end: number) {
    this.#anchor = anchor;
    this.#start = start;
    this.#end = end;
    this.#applied = anchor.changes.length;
  }

  get file(): SourceFile {
    return this.#anchor.file;
  }

  get start(): number {
    this.#applyChanges();
    return this.#start;
  }

  get end(): number {
    this.#applyChanges();
    return this.#end;
  }

  /** A span whose text was edited equals no other span, so a cached result that has it as an input is computed again. */
  equals(other: AnchoredSpan): boolean {
    const isSamePlace = this.file === other.file && this.start === other.start && this.end === other.end;
    return isSamePlace && !this.#wasEdited && !other.#wasEdited;
  }

  #applyChanges(): void {
    const { changes } = this.#anchor;
    while (this.#applied < changes.length) {
      const { start, end, growth } = changes[this.#applied++] as Change;
      if (this.#end < start) continue;
      const isAfter = this.#start > end;
      this.#wasEdited ||= !isAfter;
      this.#start = isAfter ? this.#start + growth : Math.min(this.#start, start);
      this.#end = Math.max(this.#end, end) + growth;
    }
  }
}
