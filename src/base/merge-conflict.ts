import type { SourceFile, Span } from './source.js';

/** A line of seven `=` alone is left out, as it also underlines a Markdown heading. */
const MARKER = /^(?:<{7}|>{7}|\|{7})(?: .*)?$/m;

export const CONFLICT_MESSAGE = 'This is the marker of a merge conflict. Resolve the conflict, and remove its markers.';

/** The first marker that git left in a file. */
export function conflictMarker(file: SourceFile): Span | undefined {
  const match = MARKER.exec(file.text);
  return match ? { file, start: match.index, end: match.index + match[0].length } : undefined;
}
