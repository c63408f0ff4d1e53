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

/** Comparing slices of this length is far faster than comparing one character at a time. */
const STRIDE = 1024;

/** The length of the common prefix or suffix of two texts, or `limit` if that is less. */
function commonLength(a: string, b: string, side: 'prefix' | 'suffix', limit: number): number {
  let length = 0;
  for (const stride of [STRIDE, 1]) {
    const next = (text: string): string =>
      side === 'prefix' ? text.slice(length, length + stride) : text.slice(-length - stride, text.length - length);
    while (length + stride <= limit && next(a) === next(b)) length += stride;
  }
  return length;
}

/** The time of a diff grows with the square of the changed lines, so more than this many count as one change. */
const MAX_CHANGED_LINES = 2000;

/** Splits a part of a text into lines, each as a list of the same range in the text and in each of its views. */
function linesOf(texts: readonly string[], start: number, end: number): string[][] {
  const lines = (texts[0] as string).slice(start, end).matchAll(/[^\n]*\n|[^\n]+/g);
  return [...lines].map(({ index, 0: { length } }) =>
    texts.map((text) => text.slice(start + index, start + index + length)),
  );
}

/** Splits a change into the runs of lines that differ. The last comes first, so that none shifts the next one. */
function partsOf(change: Change, before: readonly string[], after: readonly string[]): Change[] {
  const { start, end, growth } = change;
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
  return changes?.reverse() ?? [change];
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
    const common = (side: 'prefix' | 'suffix', limit: number): number =>
      views.reduce(
        (length, view, index) => commonLength(this.views[index] ?? '', view, side, length),
        commonLength(this.file.text, file.text, side, limit),
      );
    const [oldLength, newLength] = [this.file.text.length, file.text.length];
    const shorter = Math.min(oldLength, newLength);
    const start = common('prefix', shorter);
    const whole = { start, end: oldLength - common('suffix', shorter - start), growth: newLength - oldLength };
    this.changes.push(...partsOf(whole, [this.file.text, ...this.views], [file.text, ...views]));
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
