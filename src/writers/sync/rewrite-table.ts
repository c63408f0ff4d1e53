import { diffArrays } from 'diff';
import { type Span, spanAt, textOf } from '../../base/source.js';
import { tagAt } from '../../read/bikeshed/markup/html.js';
import {
  COMMENT,
  readTableMarkup,
  type TableMarkup,
  type Vocabulary,
} from '../../read/bikeshed/tables/table-markup.js';
import { lostTexts, type OwnText } from '../read-back.js';
import { editedTable, mergedTag } from './edit-table.js';

interface Rewritten {
  readonly text: string;
  /** The texts that a person wrote in the old table and that the new one lacks. */
  readonly lost: readonly Span[];
}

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
function inLayoutOf({ file, start, end }: Span, markup: string, expand: (line: string) => string): string {
  const old = file.text.slice(start, end);
  const lineEnd = (LINE_END.exec(old) ?? LINE_END.exec(file.text))?.[0] ?? '\n';
  const indent = /[\r\n]([ \t]*)$/.exec(file.text.slice(Math.max(0, start - 200), start))?.[1] ?? '';
  const indented = markup
    .trim()
    .replace(/\n(?=.)/g, `\n${indent}`)
    .replaceAll('\n', lineEnd);
  const [before = [], after = []] = [old, indented].map((text): string[] => `${text}${lineEnd}`.match(LINE) ?? []);

  const changes = diffArrays(before.map(expand).map(keyOf), after.map(keyOf), { oneChangePerToken: true });
  const lines: string[] = [];
  let [read, written] = [0, 0];
  for (const { added, removed } of changes) {
    const line = (added ? after[written] : before[read++]) as string;
    if (!removed) written++;
    const space = /^[ \t]*/.exec(line)?.[0];
    if (!removed || withoutComments(line) === '') lines.push(line);
    else lines.push(...(line.match(COMMENT) ?? []).map((comment) => `${space}${comment}${lineEnd}`));
  }
  return lines.join('').slice(0, -lineEnd.length);
}

/** Comments are left out of a cell's text and compared separately, so that a comment may move within the table. */
function ownTexts({ own }: TableMarkup): OwnText[] {
  return own.map((span) => ({ span, text: textOf(span).replace(COMMENT, '').trim() || textOf(span) }));
}

const startTagOf = (table: string): string => table.slice(0, tagAt(table, 0).length);

/**
 * Rewrites the table at `span` so that it says what `markup` does. The result is `markup` itself, which also mends
 * broken tags, unless that would lose a person's text. In that case the old table is edited in place.
 */
export function rewrittenTable(span: Span, markup: string, vocabulary: Vocabulary): Rewritten {
  const read = (text: string): TableMarkup => readTableMarkup({ path: '', text }, vocabulary);
  const [saved, wanted] = [textOf(span), markup.trim()];
  const [oldTag, newTag] = [startTagOf(saved), startTagOf(wanted)];
  const tag = mergedTag(oldTag, newTag);
  // The old table gets the new start tag for the diff, so that the tag's line counts as unchanged and keeps its comments.
  const lead = span.file.text.slice(Math.max(0, span.start - 200), span.start);
  const file = { path: '', text: lead + newTag + saved.slice(oldTag.length) };
  const whole = inLayoutOf(spanAt(file, lead.length, file.text.length), wanted, vocabulary.expand);
  const replaced = whole.replace(newTag, () => tag);
  if (replaced === saved) return { text: saved, lost: [] };

  const old = read(saved);
  const judged = (text: string): Rewritten => {
    const lost = lostTexts(ownTexts(old), ownTexts(read(text)));
    return { text, lost: lost.map(({ start, end }) => spanAt(span.file, span.start + start, span.start + end)) };
  };
  const plain = judged(replaced);
  const edited = plain.lost.length > 0 && editedTable(old, read(wanted));
  const inPlace = edited ? judged(tag + edited.slice(oldTag.length)) : plain;
  // An edit in place that saves no text would leave a layout that the next run changes again.
  return inPlace.lost.length < plain.lost.length ? inPlace : plain;
}
