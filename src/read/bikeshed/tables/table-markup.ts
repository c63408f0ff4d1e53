// A table as it was written: which parts of it state cells, and which are a person's own.
import { type SourceFile, type Span, spanAt } from '../../../base/source.js';
import { TERMS } from '../../../english/word-parts.js';
import { namesInCell } from '../../../model/cell-expressions.js';
import { tagAt } from '../markup/html.js';
import { blank, blankRanges } from '../outline.js';
import { shownText, strangeTag, TERM_LINK } from './cell-text.js';
import { type Content, type GridRow, readGrid } from './grid.js';
import { parseRanks, parseRowName, parseTypes } from './parse-cell.js';

export const COMMENT = /<!--[\s\S]*?-->/g;
export const ATTRIBUTE = /\s+([^\s=<>/]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]*))?/g;

export interface CellMarkup {
  /** The cell with its `<td>` tags. */
  readonly span: Span;
  /** The content inside any elements that enclose all of it, such as a link. Its macros are expanded. */
  readonly core: Content;
  /** The core without its remarks, if optable can read that. */
  readonly value?: Content;
  /** The core holds only a value, in markup that optable would write itself, so replacing it loses nothing. */
  readonly isPlain: boolean;
  /** What a person wrote: the enclosing tags, and the core unless it is plain. */
  readonly own: readonly Span[];
}

export interface RowMarkup {
  readonly span: Span;
  readonly cells: readonly CellMarkup[];
  /** It holds notes, and no operand's cells. */
  readonly isNote: boolean;
  readonly isSpanned: boolean;
}

export interface TableMarkup {
  readonly file: SourceFile;
  readonly caption?: CellMarkup;
  readonly header?: RowMarkup;
  readonly rows: readonly RowMarkup[];
  /** Every text of a person's, but for the attributes of `<table>`. */
  readonly own: readonly Span[];
}

export interface Vocabulary {
  /** The data types and arguments. Any other bare word in a cell is a person's. */
  readonly names: ReadonlySet<string>;
  /** What a generated caption says besides its methods. */
  readonly captions: readonly string[];
  /** The texts of the definition's `unchecked` cells. A definition does not record their links. */
  readonly unchecked: readonly string[];
  /** The tags with which the generated table marks names that it cannot link. Any other tag is a person's. */
  readonly tags: readonly string[];
  readonly expand: (markup: string) => string;
}

type Role = 'caption' | 'heading' | 'name' | 'value';

const STRUCTURE = /<\/?(?:table|caption|colgroup|col|thead|tbody|tfoot|tr|th|td)(?=[\s/>])/gi;
const HEADING = /^(?:(?:input )?operand|combination|(?:minimum )?(?:allowed|required) (?:data types|ranks))$/i;
/** What fills a cell that has nothing to say. */
const FILLER = /^(?:as allowed|n\/a|[-–—])$/i;
/** Spaces, end tags, and the attributes that only lay cells out. */
const NO_TEXT = /^(?:\s|<\/\w+>)*$|^\s*(?:col|row)span\s*=/i;
/** An element that encloses the whole text. */
const ENCLOSING = /^(<([a-z]+)\b[^<>]*>\s*)((?:(?!<\/\2\b).)*?)\s*<\/\2\s*>$/is;
/** A remark with an evident end: brackets, a citation, a footnote mark or an inline element. The value may go on after it. */
const INLINE_REMARK =
  /(?<!\w)\((?:[^()]|\([^()]*\))*\)|\([a-z][^()]*\)|\\?\[\[.*?\]\]|\s\\?\[\w+\]|[†‡]|<(a|abbr|em|i|mark|small|span|sup)\b.*?<\/\1>/gis;
/** The start of a remark that runs to the end of the cell. */
const FINAL_REMARK = /<(?:br|div|p)\b|(?<!&#?\w+);|\.(?:\s|$)|—|\s[-–]+\s|$/gi;
/** A cell with more remarks of one kind is not searched for its value, as each way to leave them out is parsed. */
const MAX_REMARKS = 8;
/** The reader accepts a link's own text and a clause such as "depending on x", but a definition records neither. */
const UNRECORDED = /\{\{[^{}]*\||\bdepending on\b/i;

export function captionWords(markup: string): string {
  return shownText(markup).replace(/(?:[\s/,]|\band\b)*[\w$-]+\(\)/g, '');
}

function isValue(content: Content, role: Role, { names, captions }: Vocabulary): boolean {
  const { markup } = content;
  if (markup === '' || strangeTag(markup)) return false;
  if (role === 'caption') return captions.includes(captionWords(markup));
  if (role === 'heading') return HEADING.test(shownText(markup)) || /^\*\w+\*$/.test(markup);
  const targets = [...markup.matchAll(TERM_LINK)].map(([, target = '']) => target.replace(/.*\//, '').trim());
  if (!targets.every((target) => TERMS.some((term) => term === target))) return false;
  const { name, optional } = (role === 'name' && parseRowName(content)) || {};
  // Only an output is marked as optional. On an input, which is a link, that is a remark.
  if (optional && markup.startsWith('{{')) return false;
  if (name !== undefined && (names.has(name) || !markup.startsWith(name))) return true;
  const isKnown = (word: string): boolean =>
    names.has(word) || markup.includes(`${word}}}`) || markup.includes(`"${word}"`);
  return [parseTypes(content), parseRanks(content)].some((cell) => {
    if (cell?.kind === 'open') return FILLER.test(cell.text);
    return cell && [...namesInCell(cell), ...(cell.kind === 'list' ? cell.types : [])].every(isKnown);
  });
}

/** The longest value that is left when remarks are taken out, starting from the last. */
function valueIn({ markup, span }: Content, role: Role, vocabulary: Vocabulary): Content | undefined {
  const ends = [...markup.matchAll(FINAL_REMARK)].slice(0, MAX_REMARKS);
  for (const { index: end } of ends.reverse()) {
    const text = markup.slice(0, end);
    for (let kept = Math.min(text.match(INLINE_REMARK)?.length ?? 0, MAX_REMARKS); kept >= 0; kept--) {
      let seen = 0;
      const value = { markup: text.replace(INLINE_REMARK, (remark) => (seen++ < kept ? remark : '')).trim(), span };
      if (isValue(value, role, vocabulary)) return value;
    }
  }
  return undefined;
}

function readCell({ markup, span }: Content, role: Role, vocabulary: Vocabulary): Omit<CellMarkup, 'span'> {
  const { tags, unchecked, expand } = vocabulary;
  const origin = markup ? span.start : span.end;
  const part = (start: number, end: number): Span => spanAt(span.file, origin + start, origin + end);
  const [, startTag = '', tag = '', inside = ''] = ENCLOSING.exec(markup) ?? [];
  if (inside && !tags.includes(tag) && !strangeTag(startTag)) {
    const start = startTag.length;
    const cell = readCell({ markup: inside, span: part(start, start + inside.length) }, role, vocabulary);
    return { ...cell, own: [part(0, start), ...cell.own] };
  }
  const core = { markup: expand(markup), span: part(0, markup.length) };
  const value = valueIn(core, role, vocabulary);
  const isPlain =
    value?.markup === markup &&
    !UNRECORDED.test(markup) &&
    !unchecked.includes(shownText(markup)) &&
    [...markup.matchAll(/<([a-z][^<>]*)/gi)].every(([, name = '']) => tags.includes(name));
  return { core, value, isPlain, own: isPlain ? [] : [core.span] };
}

/** `file` holds one table, from its start tag on. */
export function readTableMarkup(file: SourceFile, vocabulary: Vocabulary): TableMarkup {
  const text = file.text.replace(COMMENT, blank);
  const spanOf = (start: number, end: number): Span => spanAt(file, start, end);
  const tags = [...text.matchAll(STRUCTURE)].map(({ index }) => spanOf(index, index + tagAt(text, index).length));
  const [innerStart, end] = [tags[0]?.end ?? 0, text.length];
  const block = { file, start: 0, end, tag: 'table', attributes: new Map(), innerStart, innerEnd: end, closed: true };
  const grid = readGrid({ file, text }, block);

  const endOf = (offset: number, endTag: RegExp): number => offset + (endTag.exec(text.slice(offset))?.[0].length ?? 0);
  const cellOf = (content: Content, role: Role): CellMarkup => {
    const { start, end } = content.span;
    const opening = content.markup ? (tags.findLast((tag) => tag.end <= start)?.start ?? start) : start;
    return {
      span: spanOf(opening, endOf(end, /^\s*<\/(?:t[dh]|caption)\s*>/i)),
      ...readCell(content, role, vocabulary),
    };
  };
  const rowOf = (row: GridRow): RowMarkup => {
    const roleAt = (column: number): Role => (row === grid.header ? 'heading' : column === 0 ? 'name' : 'value');
    const cells = row.cells.map((content, column) => cellOf(content, roleAt(column)));
    const span = spanOf(row.span.start, endOf(text.slice(0, row.span.end).trimEnd().length, /^\s*<\/tr\s*>/i));
    const values =
      grid.header?.cells.length === 1 ? cells : cells.filter((cell) => cell.span.start !== cells[0]?.span.start);
    const isNote = cells.length > 0 && !values.some(({ value }) => value && !FILLER.test(value.markup));
    return {
      span,
      cells,
      isNote,
      isSpanned: row.spanned || /\b(?:col|row)span\s*=/i.test(text.slice(span.start, span.end)),
    };
  };
  const caption = grid.caption && cellOf(grid.caption, 'caption');
  const header = grid.header && rowOf(grid.header);
  const rows = grid.rows.map(rowOf);

  const cells = [...(caption ? [caption] : []), ...[header, ...rows].flatMap((row) => row?.cells ?? [])];
  const noteRows = rows.filter(({ isNote }) => isNote);
  const inCells = [
    ...cells.flatMap((cell) => cell.own),
    ...noteRows.flatMap((row) => row.cells.slice(0, 1).map(({ core }) => core.span)),
  ];
  const found = (pattern: RegExp, source: string, offset = 0): Span[] =>
    [...source.matchAll(pattern)].map(({ 0: match, index }) => spanOf(offset + index, offset + index + match.length));
  const attributes = tags.slice(1).flatMap(({ start, end }) => found(ATTRIBUTE, text.slice(start, end), start));
  const outside = blankRanges(
    text,
    [...tags, ...cells.map(({ span }) => span)].map(({ start, end }) => [start, end]),
  );
  const own = [...inCells, ...attributes, ...found(/\S(?:.*\S)?/g, outside)].filter(
    ({ start, end }) => !NO_TEXT.test(text.slice(start, end)),
  );
  // A cell that spans columns stands in each.
  const once = new Map([...own, ...found(COMMENT, file.text)].map((span) => [`${span.start} ${span.end}`, span]));
  return { file, caption, header, rows, own: [...once.values()] };
}
