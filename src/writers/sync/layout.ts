import { diffArrays } from 'diff';
import type { Span } from '../../base/source.js';
import { COMMENT } from '../../read/bikeshed/tables/table-markup.js';

const LINE_END = /\r\n?|\n/;
/** Matches a line with its line end. A line break inside an HTML comment does not end the line. */
const LINE = /(?:<!--[\s\S]*?-->|[^\r\n<]+|<)*(?:\r\n?|\n)/g;

const withoutComments = (line: string): string => line.replace(COMMENT, '').trimEnd();

/** Two lines count as equal if they differ only in their line ends, trailing spaces or comments. */
const keyOf = (line: string): string => withoutComments(line) || line.trim();

/**
 * Gives `markup` the indentation, line ends and comments of the table that it replaces. An old line stays as it is if
 * it equals the new line once `expand` has expanded its macros.
 */
export function inLayoutOf({ file, start, end }: Span, markup: string, expand: (line: string) => string): string {
  const old = file.text.slice(start, end);
  const lineEnd = (LINE_END.exec(old) ?? LINE_END.exec(file.text))?.[0] ?? '\n';
  const indent = /[\r\n]([ \t]*)$/.exec(file.text.slice(Math.max(0, start - 200), start))?.[1] ?? '';
  const indented = markup
    .trim()
    .replace(/\n(?=.)/g, `\n${indent}`)
    .replaceAll('\n', lineEnd);
  const [before = [], after = []] = [old, indented].map((text): string[] => `${text}${lineEnd}`.match(LINE) ?? []);

  const lines: string[] = [];
  let [read, written] = [0, 0];
  for (const { added, removed, count } of diffArrays(before.map(expand).map(keyOf), after.map(keyOf))) {
    for (const line of added ? after.slice(written, written + count) : before.slice(read, read + count)) {
      if (!removed || withoutComments(line) === '') lines.push(line);
      else
        lines.push(...(line.match(COMMENT) ?? []).map((comment) => `${/^[ \t]*/.exec(line)?.[0]}${comment}${lineEnd}`));
    }
    if (!added) read += count;
    if (!removed) written += count;
  }
  return lines.join('').slice(0, -lineEnd.length);
}
