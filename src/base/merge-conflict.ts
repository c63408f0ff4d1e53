import { type SourceFile, type Span, spanAt } from './source.js';

/** Matches git's conflict markers, except `=======`, which may also be the underline of a Markdown heading. */
const MARKER = /^(?:<{7}|>{7}|\|{7})(?: .*)?$/m;

export const CONFLICT_MESSAGE = 'This is the marker of a merge conflict. Resolve the conflict, and remove its markers.';

/** Finds the first merge conflict marker in a file. */
export function conflictMarker(file: SourceFile): Span | undefined {
  const match = MARKER.exec(file.text);
  return match ? spanAt(file, match.index, match.index + match[0].length) : undefined;
}

interface Conflict {
  readonly marker: Span;
  /**
   * The ranges of the marker lines and of every side but the first. Removing them leaves the first side of the
   * conflict.
   */
  readonly dropped: readonly (readonly [start: number, end: number])[];
}

/** Finds every merge conflict. A stray marker outside a conflict counts as one too. */
export function conflictsIn(file: SourceFile): Conflict[] {
  const conflicts: { marker: Span; dropped: [number, number][] }[] = [];
  let open = false;
  let laterSide: number | undefined;
  for (const { 0: line, index } of file.text.matchAll(new RegExp(`(?:${MARKER.source}|^={7}$)\\r?\\n?`, 'gm'))) {
    if (line.startsWith('=') && !open) continue;
    if (line.startsWith('<') || !open) {
      conflicts.push({ marker: spanAt(file, index, index + line.trimEnd().length), dropped: [] });
      laterSide = undefined;
    }
    open = !line.startsWith('>');
    conflicts.at(-1)?.dropped.push([open ? index : (laterSide ?? index), index + line.length]);
    if (open && !line.startsWith('<')) laterSide ??= index;
  }
  return conflicts;
}
