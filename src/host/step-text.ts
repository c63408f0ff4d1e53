// A baseline identifies a step by its words, which stay the same when the step is moved, renumbered, rewrapped or given
// a comment.
import { cached } from '../base/cache.js';
import { asSaved, positionOf, type SourceFile, type Span, spanAt, withoutComments } from '../base/source.js';

const YAML_STEP = /^\s*(?=(?:let|require|return)\b)/;
const PROSE_STEP = /^\s*(?:\d+\.\s|::\s|<li\b[^>]*>)/;

const cachedLines = new WeakMap<SourceFile, string[]>();

/** A blank line counts as infinitely indented, so that it never ends a step. */
const indentOf = (line = ''): number => (line.trim() === '' ? Infinity : line.search(/\S/));

/**
 * Returns the text of the step that contains the whole span, followed by that of each enclosing step, innermost first.
 */
export function stepsAround(place: Span): string[] {
  const span = asSaved(place);
  const lines = cached(cachedLines, span.file, () => withoutComments(span.file.text).split(/\r\n?|\n/));
  const opening = /\.ya?ml$/i.test(span.file.path) ? YAML_STEP : PROSE_STEP;
  const opens = (at: number): boolean => opening.test(lines[at] ?? '');
  /**
   * Returns the index of the line after the step that starts at `start`. A note or a tag under a step is not part of
   * it.
   */
  const endOf = (start: number): number => {
    let end = start + 1;
    const isOwn = (line: string): boolean => indentOf(line) >= indentOf(lines[start]) && !/^\s*(<|note:)/i.test(line);
    while (end < lines.length && !opens(end) && isOwn(lines[end] ?? '')) end++;
    return end;
  };

  const steps: string[] = [];
  const last = positionOf(spanAt(span.file, Math.max(span.start, span.end - 1), span.end)).line - 1;
  let limit = Infinity;
  for (let at = positionOf(span).line - 1; at >= 0 && limit > 0; at--) {
    if (indentOf(lines[at]) >= limit) continue;
    if (opens(at)) {
      if (steps.length === 0 && endOf(at) <= last) break;
      steps.push(lines.slice(at, endOf(at)).join(' ').replace(opening, '').replace(/\s+/g, ' ').trim());
      limit = indentOf(lines[at]);
    } else if (/^\s*</.test(lines[at] ?? '') || (steps.length > 0 && opening === YAML_STEP)) break;
  }
  return steps;
}
