// Separates the parts of a table that optable can generate from the text that a person added, such as remarks and
// comments. `sync` uses this to update the values and keep the rest.
import { type SourceFile, type Span, spanAt } from '../../../base/source.js';
import { TERMS } from '../../../english/word-parts.js';
import { namesInCell } from '../../../model/cell-expressions.js';
import { tagAt } from '../markup/html.js';
import { blank, blankRanges } from '../outline.js';
import { shownText, TERM_LINK, unsupportedTag } from './cell-text.js';
import { type Content, type GridRow, readGrid } from './grid.js';
import { parseRanks, parseRowName, parseTypes } from './parse-cell.js';

export const COMMENT = /<!--[\s\S]*?-->/g;
export const ATTRIBUTE = /\s+([^\s=<>/]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]*))?/g;

export interface CellMarkup {
  /** The cell with its `<td>` tags. */
  readonly span: Span;
  /** The content inside any elements that enclose all of it, such as a link. Its macros are expanded. */
  readonly core: Content;
  /** The value that `core` states, without its remarks. It is absent if optable cannot parse it. */
  readonly value?: Content;
  /** Whether `core` is only a value, in markup that optable would write itself, so that replacing it loses nothing. */
  readonly isPlain: boolean;
  /** The parts that a person added and that must be kept: the enclosing tags, and `core` unless `isPlain` holds. */
  readonly own: readonly Span[];
}

export interface RowMarkup {
  readonly span: Span;
  readonly cells: readonly CellMarkup[];
  /** Whether the row holds only notes, and no types or ranks of an operand. */
  readonly isNote: boolean;
  readonly isSpanned: boolean;
}

export interface TableMarkup {
  readonly file: SourceFile;
  readonly caption?: CellMarkup;
  readonly header?: RowMarkup;
  readonly rows: readonly RowMarkup[];
  /** Everything that a person added to the table, except the attributes of the `<table>` tag. */
  readonly own: readonly Span[];
}

export interface Vocabulary {
  /** The names of the data types and arguments. Any other unmarked word in a cell was added by a person. */
  readonly names: ReadonlySet<string>;
  /** The wordings of generated captions, without their lists of methods. */
  readonly captions: readonly string[];
  /** The texts of the YAML's `unchecked` cells. The YAML has no links, so such a cell cannot be regenerated exactly. */
  readonly unchecked: readonly string[];
  /** The tags that a generated table puts around names that it cannot link. Any other tag was added by a person. */
  readonly tags: readonly string[];
  readonly expand: (markup: string) => string;
}

type Role = 'caption' | 'heading' | 'name' | 'value';

const STRUCTURE = /<\/?(?:table|caption|colgroup|col|thead|tbody|tfoot|tr|th|td)(?=[\s/>])/gi;
const HEADING = /^(?:(?:input )?operand|combination|(?:minimum )?(?:allowed|required) (?:data types|ranks))$/i;
/** Matches the placeholders that are written in a cell that would otherwise be empty. */
const FILLER = /^(?:as allowed|n\/a|[-–—])$/i;
/** Matches markup that is not worth keeping: white space, end tags, `colspan` and `rowspan`. */
const NO_TEXT = /^(?:\s|<\/\w+>)*$|^\s*(?:col|row)span\s*=/i;
/** Matches a text that is one element, and captures its start tag, its name and its content. */
const ENCLOSING = /^(<([a-z]+)\b[^<>]*>\s*)((?:(?!<\/\2\b).)*?)\s*<\/\2\s*>$/is;
/** Matches a remark that may be in the middle of a value: parentheses, a citation, a footnote mark or an element. */
const INLINE_REMARK =
  /(?<!\w)\((?:[^()]|\([^()]*\))*\)|\([a-z][^()]*\)|\\?\[\[.*?\]\]|\s\\?\[\w+\]|[†‡]|<(a|abbr|em|i|mark|small|span|sup)\b.*?<\/\1>/gis;
/** The start of a remark that runs to the end of the cell. */
const FINAL_REMARK = /<(?:br|div|p)\b|(?<!&#?\w+);|\.(?:\s|$)|—|\s[-–]+\s|$/gi;
/** At most this many remarks of each kind are tried, because every combination that is tried must be parsed. */
const MAX_REMARKS = 8;
/** Matches what a cell may hold but YAML does not record: a link's custom text, or "depending on x". */
const UNRECORDED = /\{\{[^{}]*\||\bdepending on\b/i;

export function captionWords(markup: string): string {
  return shownText(markup).replace(/(?:[\s/,]|\band\b)*[\w$-]+\(\)/g, '');
}

/** Whether the content is exactly a caption, heading, name or value that optable understands, with no remark in it. */
function isValue(content: Content, role: Role, { names, captions }: Vocabulary): boolean {
  const { markup } = content;
  if (markup === '' || unsupportedTag(markup)) return false;
  if (role === 'caption') return captions.includes(captionWords(markup));
  if (role === 'heading') return HEADING.test(shownText(markup)) || /^\*\w+\*$/.test(markup);
  const targets = [...markup.matchAll(TERM_LINK)].map(([, target = '']) => target.replace(/.*\//, '').trim());
  if (!targets.every((target) => TERMS.some((term) => term === target))) return false;
  const { name, optional, when } = (role === 'name' && parseRowName(content)) || {};
  // Generated tables qualify only outputs. After an input, which is a link, "(optional)" or "if …" is a person's remark.
  if ((optional || when) && markup.startsWith('{{')) return false;
  if (name !== undefined && (names.has(name) || !markup.startsWith(name))) return true;
  const isKnown = (word: string): boolean =>
    names.has(word) || markup.includes(`${word}}}`) || markup.includes(`"${word}"`);
  return [parseTypes(content), parseRanks(content)].some((cell) => {
    if (cell?.kind === 'open') return FILLER.test(cell.text);
    return cell && [...namesInCell(cell), ...(cell.kind === 'list' ? cell.types : [])].every(isKnown);
  });
}

/** Removes remarks from a cell, starting with the last, until what is left parses as a value. */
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
  if (inside && !tags.includes(tag) && !unsupportedTag(startTag)) {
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

/** `file` must hold exactly one table, and begin with its `<table>` tag. */
export function readTableMarkup(file: SourceFile, vocabulary: Vocabulary): TableMarkup {
  const text = file.text.replace(COMMENT, blank);
  const spanOf = (start: number, end: number): Span => spanAt(file, start, end);
  const tags = [...text.matchAll(STRUCTURE)].map(({ index }) => spanOf(index, index + tagAt(text, index).length));
  const [innerStart, end] = [tags[0]?.end ?? 0, text.length];
  const block = { file, start: 0, end, tag: 'table', attributes: new Map(), innerStart, innerEnd: end, closed: true };
  const grid = readGrid(text, block);

  const endOf = (offset: number, endTag: RegExp): number => offset + (endTag.exec(text.slice(offset))?.[0].length ?? 0);
  const cellOf = (content: Content, role: Role): CellMarkup => {
    const { start, end } = content.span;
    const opening = content.markup ? (tags.findLast((tag) => tag.end <= start)?.start ?? start) : start;
    const span = spanOf(opening, endOf(end, /^\s*<\/(?:t[dh]|caption)\s*>/i));
    return { span, ...readCell(content, role, vocabulary) };
  };
  const rowOf = (row: GridRow): RowMarkup => {
    const roleAt = (column: number): Role => (row === grid.header ? 'heading' : column === 0 ? 'name' : 'value');
    const cells = row.cells.map((content, column) => cellOf(content, roleAt(column)));
    const span = spanOf(row.span.start, endOf(text.slice(0, row.span.end).trimEnd().length, /^\s*<\/tr\s*>/i));
    const values =
      grid.header?.cells.length === 1 ? cells : cells.filter((cell) => cell.span.start !== cells[0]?.span.start);
    const isNote = cells.length > 0 && !values.some(({ value }) => value && !FILLER.test(value.markup));
    const isSpanned = row.spanned || /\b(?:col|row)span\s*=/i.test(text.slice(span.start, span.end));
    return { span, cells, isNote, isSpanned };
  };
  const caption = grid.caption && cellOf(grid.caption, 'caption');
  const header = grid.header && rowOf(grid.header);
  const rows = grid.rows.map(rowOf);

  const cells = [...(caption ? [caption] : []), ...[header, ...rows].flatMap((row) => row?.cells ?? [])];
  const notes = rows.flatMap(({ isNote, cells: [first] }) => (isNote && first ? first.core.span : []));
  const found = (pattern: RegExp, source: string, offset = 0): Span[] =>
    [...source.matchAll(pattern)].map(({ 0: match, index }) => spanOf(offset + index, offset + index + match.length));
  const attributes = tags.slice(1).flatMap(({ start, end }) => found(ATTRIBUTE, text.slice(start, end), start));
  const outside = blankRanges(text, [...tags, ...cells.map(({ span }) => span)]);
  const added = [...cells.flatMap((cell) => cell.own), ...notes, ...attributes, ...found(/\S(?:.*\S)?/g, outside)];
  const own = added.filter(({ start, end }) => !NO_TEXT.test(text.slice(start, end)));
  // A cell with `colspan` is listed once for each column, so remove the duplicates.
  const once = new Map([...own, ...found(COMMENT, file.text)].map((span) => [`${span.start} ${span.end}`, span]));
  return { file, caption, header, rows, own: [...once.values()] };
}
