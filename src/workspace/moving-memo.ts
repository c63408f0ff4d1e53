import { copyOf } from '../base/collections.js';
import { Memo } from '../base/memo.js';
import { objectsIn } from '../base/plain-data.js';
import type { SourceFile, Span } from '../base/source.js';

/** Slices of this length are compared natively, which is far faster than going by characters. */
const STRIDE = 1024;
/** V8 copies what is shorter. */
const SHORTEST_SLICE = 13;

/** How many characters are alike at the start of two texts, or at their end, up to `most`. */
function lengthAlike(a: string, b: string, side: 'start' | 'end', most: number): number {
  let length = 0;
  for (const stride of [STRIDE, 1]) {
    const next = (text: string): string =>
      side === 'start' ? text.slice(length, length + stride) : text.slice(-length - stride, text.length - length);
    while (length + stride <= most && next(a) === next(b)) length += stride;
  }
  return length;
}

/** Frees a result of the text that it was read from, but for its spans, which it gives. */
function detach(result: unknown): Span[] {
  const objects = objectsIn([result]) as Record<string, unknown>[];
  for (const each of objects) {
    for (const [key, part] of Object.entries(each)) {
      if (typeof part === 'string' && part.length >= SHORTEST_SLICE) each[key] = copyOf(part);
    }
  }
  return objects.filter((each) => 'file' in each && 'start' in each) as object[] as Span[];
}

/**
 * Keeps results across the edits of a file. One with a span that an edit touches is dropped, and the spans of the others
 * are moved to the new text. They are moved in place, so whatever was given out for the old text must no longer be used.
 */
export class MovingMemo extends Memo {
  private readonly last = new Map<string, { readonly file: SourceFile; readonly views: readonly string[] }>();

  override follow(file: SourceFile, views: readonly string[]): void {
    const before = this.last.get(file.path);
    this.last.set(file.path, { file, views });
    if (!before || before.file === file) return;

    const alike = (side: 'start' | 'end', most: number): number =>
      views.reduce(
        (length, view, at) => lengthAlike(before.views[at] ?? '', view, side, length),
        lengthAlike(before.file.text, file.text, side, most),
      );
    const [was, is] = [before.file.text.length, file.text.length];
    const shorter = Math.min(was, is);
    const start = alike('start', shorter);
    const end = was - alike('end', shorter - start);
    const growth = is - was;

    for (const [key, entry] of this.entries) {
      entry.spans ??= detach(entry.result);
      const isTouched = entry.spans.some((span) => span.file === before.file && span.start <= end && start <= span.end);
      if (isTouched) this.entries.delete(key);
    }
    for (const { spans = [] } of this.entries.values()) {
      for (const span of spans as { file: SourceFile; start: number; end: number }[]) {
        // Results share spans, so this one may have been moved already.
        if (span.file !== before.file) continue;
        span.file = file;
        if (span.start < start) continue;
        span.start += growth;
        span.end += growth;
      }
    }
  }
}
