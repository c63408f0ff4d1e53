import { diffArrays } from 'diff';
import type { Span } from '../../base/source.js';
import { COMMENT } from '../../read/bikeshed/tables/table-markup.js';

const LINE_END = /\r\n?|\n/;
/** With its end. A comment does not break a line. */
const LINE = /(?:<!--[\s\S]*?-->|[^\r\n<]+|<)*(?:\r\n?|\n)/g;

const withoutComments = (line: string): string => line.replace(COMMENT, '').trimEnd();

/** Lines that differ only in their ends, trailing spaces or comments are the same. */
const keyOf = (line: string): string => withoutComments(line) || line.trim();

/**
 * What stands in the place of the table at `span`: `markup`, with the table's own indentation, line ends and comments.
 * An old line stays if what it `means` is the new one.
 */
export function fitted({ file, start, end }: Span, markup: string, means = (line: string): string => line): string {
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
  for (const { added, removed, count } of diffArrays(before.map(means).map(keyOf), after.map(keyOf))) {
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
