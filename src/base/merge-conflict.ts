import { type SourceFile, type Span, spanAt } from './source.js';

/** Matches a line with one of git's conflict markers. */
const MARKER = /^(?:(?:<{7}|>{7}|\|{7})(?: .*)?|={7})$\r?\n?/gm;

export const CONFLICT_MESSAGE = 'This is the marker of a merge conflict. Resolve the conflict, and remove its markers.';

interface Conflict {
  readonly marker: Span;
  /** The ranges of the marker lines and of the later sides. Removing them leaves the conflict's first side. */
  readonly dropped: [start: number, end: number][];
}

/** Finds every merge conflict. A stray marker outside a conflict counts as one too. */
export function conflictsIn(file: SourceFile): Conflict[] {
  const conflicts: Conflict[] = [];
  let open = false;
  let laterSide: number | undefined;
  for (const { 0: line, index } of file.text.matchAll(MARKER)) {
    // Outside a conflict, `=======` is the underline of a Markdown heading.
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
