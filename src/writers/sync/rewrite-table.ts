// Rewrites one table of a document, so that what a person added to it stays.
import { diffArrays } from 'diff';
import { groupBy } from '../../base/collections.js';
import { type Edit, type Span, spanAt, splice, textOf } from '../../base/source.js';
import { before as insertedBefore } from '../../findings/fix.js';
import { printCell } from '../../model/print.js';
import { tagAt } from '../../read/bikeshed/markup/html.js';
import { shownText } from '../../read/bikeshed/tables/cell-text.js';
import { columnOf, parseRanks, parseRowName, parseTypes } from '../../read/bikeshed/tables/parse-cell.js';
import type { CellMarkup, RowMarkup, TableMarkup, Vocabulary } from '../../read/bikeshed/tables/table-markup.js';
import { ATTRIBUTE, COMMENT, readTableMarkup } from '../../read/bikeshed/tables/table-markup.js';
import { lostTexts, type OwnText } from '../read-back.js';

/** A column's index in the old table and in the wanted table. The index is -1 if that table lacks the column. */
type Column = readonly [old: number, wanted: number];

const commentsIn = (span: Span): string => textOf(span).match(COMMENT)?.join('') ?? '';
const spaceBefore = ({ file, start }: Span): string =>
  file.text.slice(file.text.slice(0, start).trimEnd().length, start);
const inOrder = (edits: readonly Edit[]): Edit[] =>
  edits.toSorted((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
const before = (span: Span, text: string): Edit => insertedBefore(span, text + spaceBefore(span));
const after = (span: Span, text: string): Edit =>
  insertedBefore(spanAt(span.file, span.end, span.end), spaceBefore(span) + text);

/** Removes an element and the white space before it, but keeps the comments that were inside it. */
function removal(span: Span, comments = commentsIn(span)): Edit {
  return { span: spanAt(span.file, span.start - (comments ? 0 : spaceBefore(span).length), span.end), text: comments };
}

/**
 * Adds to the start tag `old` the attributes of `wanted` that it lacks. Its own attributes stay, except for the two that
 * optable generates: a `link-for` that names methods, and the class `data`.
 */
function mergedTag(old: string, wanted: string): string {
  const entryOf = (attribute: string): readonly string[] => [...tagAt(`<a ${attribute}>`, 0).attributes][0] ?? [];
  const missing = new Map(wanted.match(ATTRIBUTE)?.map((attribute) => [entryOf(attribute)[0], attribute]));
  const updated = old.replace(ATTRIBUTE, (attribute) => {
    const [name, value] = entryOf(attribute);
    const match = missing.get(name) ?? '';
    missing.delete(name);
    const isGenerated =
      (name === 'link-for' && (match !== '' || value?.includes('('))) || (name === 'class' && value === 'data');
    return isGenerated && entryOf(match)[1] !== value ? match : attribute;
  });
  return `${updated.slice(0, -1)}${[...missing.values()].join('')}>`;
}

/** Whether the cell says what `wanted` does, apart from its wording, markup and remarks. */
function hasValueOf({ core, value }: CellMarkup, wanted: CellMarkup): boolean {
  const text = shownText(wanted.core.markup);
  if ([core, value].some((content) => content && shownText(content.markup) === text)) return true;
  return [parseTypes, parseRanks].some((parse) => {
    const [old, now] = [value && parse(value), parse(wanted.core)];
    // A type variable prints as its name alone, so only the texts show whether its types agree.
    return old && now && !('variable' in now) && printCell(old) === printCell(now);
  });
}

/**
 * A cell that holds a person's text is not touched while its value stays. When the value changes, the whole core is
 * replaced, because a remark on the old value may be false of the new one. The caller reports that remark as lost.
 */
function cellEdits(old: CellMarkup, wanted: CellMarkup): Edit[] {
  const spaced = ({ core }: CellMarkup): string => core.markup.replace(/\s+/g, ' ');
  if (old.own.length > 0 ? hasValueOf(old, wanted) : spaced(old) === spaced(wanted)) return [];
  return [{ span: old.core.span, text: wanted.core.markup + commentsIn(old.core.span) }];
}

/** Pairs the columns by their headings. The old ones keep their order, and a new one follows its left neighbour. */
function matchColumns(old: RowMarkup, wanted: RowMarkup): Column[] {
  const keyOf = ({ core, value = core }: CellMarkup): string => columnOf(value) ?? shownText(value.markup);
  const matches = wanted.cells.map((heading) => {
    const alike = old.cells.filter((cell) => keyOf(cell) === keyOf(heading));
    return old.cells.indexOf((alike.find(({ value }) => value) ?? alike[0]) as CellMarkup);
  });
  const columns = old.cells.map((_, index): Column => [index, matches.indexOf(index)]);
  for (const [index, match] of matches.entries()) {
    if (match < 0) columns.splice(columns.findIndex(([, own]) => own >= 0 && own === index - 1) + 1, 0, [-1, index]);
  }
  return columns;
}

function operandOf({ cells: [first] }: RowMarkup): string {
  const name = first?.value ?? first?.core;
  return name ? (parseRowName(name)?.name ?? shownText(name.markup)) : '';
}

/** Finds the old row for each wanted row by operand name. Matching by position could move notes to another operand. */
function matchRows(old: readonly RowMarkup[], wanted: readonly RowMarkup[]): (RowMarkup | undefined)[] {
  const operands = old.filter(({ isNote }) => !isNote);
  const named = groupBy([...operands, ...old.filter(({ isNote, isSpanned }) => isNote && !isSpanned)], operandOf);
  return wanted.map((row) => named.get(operandOf(row))?.shift());
}

/** A caption in a person's own words stays, unless the definition has a caption or the table's methods changed. */
function captionEdits({ caption: old, file }: TableMarkup, { caption: wanted }: TableMarkup): Edit[] {
  if (!wanted) return [];
  if (!old) {
    const start = file.text.indexOf('<', tagAt(file.text, 0).length);
    return [before(spanAt(file, start, start), textOf(wanted.span))];
  }
  const methodsOf = ({ core }: CellMarkup): string => (shownText(core.markup).match(/[\w$-]+\(\)/g) ?? []).join();
  const isOwn = !old.value && old.core.markup && wanted.value && ['', methodsOf(wanted)].includes(methodsOf(old));
  return isOwn ? [] : cellEdits(old, wanted);
}

/** Edits the text of `old` so that it has the cells of `wanted`. Gives undefined if its header is too unclear for that. */
function editedTable(old: TableMarkup, wanted: TableMarkup): string | undefined {
  const { file, header } = old;
  if (!header || header.isSpanned || !wanted.header) return undefined;
  const columns = matchColumns(header, wanted.header);
  if (columns[0]?.[0] !== 0) return undefined;
  const isDropped = ([from, to]: Column): boolean => to < 0 && header.cells[from]?.value !== undefined;
  // A column of values under an unknown heading may be the one that seems to be missing, so adding that could double it.
  const isUnknown = ([from, to]: Column): boolean =>
    to < 0 && !isDropped([from, to]) && old.rows.some((row) => !row.isNote && row.cells[from]?.value);
  if (columns.some(([from]) => from < 0) && columns.some(isUnknown)) return undefined;

  const edited = (row: RowMarkup, target: RowMarkup): string => {
    const edits = columns.flatMap((column, index) => {
      const [cell, match] = [row.cells[column[0]], target.cells[column[1]]];
      if (cell && match) return row === header && !cell.isPlain ? [] : cellEdits(cell, match);
      if (cell) return isDropped(column) ? [removal(cell.span)] : [];
      const previous = row.cells[columns.slice(0, index).findLast(([from]) => from >= 0)?.[0] ?? 0];
      return match && previous ? [after(previous.span, textOf(match.span))] : [];
    });
    return splice(file.text, inOrder(edits), row.span.start, row.span.end);
  };
  const isRegular = (row: RowMarkup): boolean => !row.isSpanned && row.cells.length === header.cells.length;
  const model = old.rows.find(isRegular) ?? header;
  const newRow = ({ cells }: RowMarkup): string => {
    const space = spaceBefore(model.cells[0]?.span ?? model.span);
    const kept = columns.filter((column) => !isDropped(column));
    const texts = kept.map(([, to]) => (cells[to] ? textOf(cells[to].span) : '<td></td>'));
    return `<tr>${texts.map((text) => space + text).join('')}${space.includes('\n') ? spaceBefore(model.span) : ''}</tr>`;
  };

  const matches = matchRows(old.rows, wanted.rows);
  const textAt = (index: number): string => {
    const [match, target] = [matches[index], wanted.rows[index] as RowMarkup];
    return match && isRegular(match) ? edited(match, target) : (match ? commentsIn(match.span) : '') + newRow(target);
  };
  const rows = old.rows.filter((row) => !row.isNote || matches.includes(row));
  const edits = [...captionEdits(old, wanted), { span: header.span, text: edited(header, wanted.header) }];
  const last = rows.at(-1) ?? old.rows.at(-1) ?? header;
  let [read, written] = [0, 0];
  for (const { added, removed } of diffArrays<RowMarkup | undefined>(rows, matches, { oneChangePerToken: true })) {
    const row = rows[added ? read : read++];
    if (added) edits.push(row ? before(row.span, textAt(written++)) : after(last.span, textAt(written++)));
    else if (row && removed) edits.push(removal(row.span, matches.includes(row) ? '' : undefined));
    else if (row) edits.push({ span: row.span, text: textAt(written++) });
  }
  return splice(file.text, inOrder(edits));
}

export interface Rewritten {
  readonly text: string;
  /** The texts that a person wrote in the old table and that the new one lacks. */
  readonly lost: readonly Span[];
}

const LINE_END = /\r\n?|\n/;
/** Matches a line with its line end. A line break inside an HTML comment does not end the line. */
const LINE = /(?:<!--[\s\S]*?-->|[^\r\n<]+|<)*(?:\r\n?|\n)/g;

const withoutComments = (line: string): string => line.replace(COMMENT, '').trimEnd();

/** Two lines count as equal if they differ only in their line ends, trailing spaces or comments. */
const lineKey = (line: string): string => withoutComments(line) || line.trim();

/**
 * Gives `markup` the indentation, line ends and comments of the table `old`, which follows the text `lead`. An old line
 * stays as it is if it equals the new line once `expand` has expanded its macros.
 */
function inLayoutOf(old: string, lead: string, markup: string, expand: (line: string) => string): string {
  const lineEnd = (LINE_END.exec(old) ?? LINE_END.exec(lead))?.[0] ?? '\n';
  const indent = /[\r\n]([ \t]*)$/.exec(lead)?.[1] ?? '';
  const indented = markup.replace(/\n(?=.)/g, `\n${indent}`).replaceAll('\n', lineEnd);
  const [olds = [], news = []] = [old, indented].map((text): string[] => `${text}${lineEnd}`.match(LINE) ?? []);

  const changes = diffArrays(olds.map(expand).map(lineKey), news.map(lineKey), { oneChangePerToken: true });
  const lines: string[] = [];
  let [read, written] = [0, 0];
  for (const { added, removed } of changes) {
    const line = (added ? news[written] : olds[read++]) as string;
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

/** The text just before a table, which shows its indentation and line ends. */
export const leadOf = ({ file, start }: Span): string => file.text.slice(Math.max(0, start - 200), start);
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
  const whole = inLayoutOf(newTag + saved.slice(oldTag.length), leadOf(span), wanted, vocabulary.expand);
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
