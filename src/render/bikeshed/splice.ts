import type { Span } from '../../model/source.js';

export interface Replacement {
  readonly span: Span;
  /** With line feeds, and not indented. */
  readonly markup: string;
}

const COMMENT = /<!--[\s\S]*?-->/g;
const LINE_END = /\r\n?|\n/;

/** What stands in the place of a table: `markup`, with the table's own indentation, line ends and comments. */
export function fitted({ span: { file, start, end }, markup }: Replacement): string {
  const old = file.text.slice(start, end);
  const lineEnd = (LINE_END.exec(old) ?? LINE_END.exec(file.text))?.[0] ?? '\n';
  const indent = /[\r\n]([ \t]*)$/.exec(file.text.slice(Math.max(0, start - 200), start))?.[1] ?? '';
  const lines = markup
    .trim()
    .split('\n')
    .map((line, index) => (index > 0 && line ? indent + line : line));
  const bare = (text: string): string =>
    text
      .replace(COMMENT, '')
      .split(LINE_END)
      .map((line) => line.trimEnd())
      .filter(Boolean)
      .join('\n');
  const comments = (old.match(COMMENT) ?? []).filter((comment) => !markup.includes(comment.split(LINE_END).join('\n')));
  if (bare(old) === bare(lines.join('\n'))) return old;
  // The row that a comment was about may be gone, so it moves to the table's top.
  lines.splice(1, 0, ...comments.map((comment) => `${indent}  ${comment}`));
  return lines.join(lineEnd);
}

/** `text` with each span replaced. The spans are in order and do not overlap. */
export function splice(text: string, replacements: readonly Replacement[]): string {
  const pieces = replacements.flatMap((replacement, index) => [
    text.slice(replacements[index - 1]?.span.end ?? 0, replacement.span.start),
    fitted(replacement),
  ]);
  return pieces.join('') + text.slice(replacements.at(-1)?.span.end ?? 0);
}
