import { type Span, spanAt } from '../../../../base/source.js';

/** A numbered step, or the term (`: x`) or description (`:: y`) of a switch's case. */
export interface Item {
  /** `lost` is text that has no clear place among the steps, and `excess` stands for steps past the limits. */
  readonly role: 'step' | 'term' | 'description' | 'lost' | 'excess';
  readonly span: Span;
  readonly children: readonly Item[];
  /** This is the white space before the item's number or bullet. */
  readonly margin?: string;
}

interface Line {
  /** This is absent if the line has no list marker. */
  readonly role?: Item['role'];
  readonly margin: string;
  readonly level: number;
  readonly afterBlank: boolean;
  /** `start` and `end` delimit the line's text after its list marker. */
  readonly start: number;
  readonly end: number;
}

/** An item that later lines may continue, or nest in. */
type OpenItem = { readonly line: Line; readonly item: Item & { span: Span; children: Item[] } };

export const MAX_LINES = 2000;
export const MAX_DEPTH = 20;

const MARKER =
  /^(?:(?<step>\d{1,9}\.|[-*+])(?:\s+|$)|(?<description>::(?:\s+|$)|<dd>\s*)|(?<term>:\s+|<dt>\s*)|(?=(?<lost>\d{1,9}\)\s)))/;
const ROLES = ['step', 'description', 'term', 'lost'] as const;
const STRUCTURE = /^(?:<\/?(?:dl|summary|details|div|section|p)\b[^<>]*>\s*|<\/d[dt]>\s*)+$/;
const NOTE = /^(?:note|issue(?:\([^)]*\))?|advisement|example)[:,]/i;

/** Returns a line's nesting level as Bikeshed does: it counts tabs and whole indents, and stops at anything else. */
export function levelOf(margin: string, indent: number): number {
  const unit = ' '.repeat(Math.min(indent, margin.length + 1));
  let level = 0;
  for (let at = 0; margin[at] === '\t' || margin.startsWith(unit, at); level++) at += margin[at] === '\t' ? 1 : indent;
  return level;
}

function linesOf(text: string, { file, start, end }: Span, indent: number): Line[] {
  const lines: Line[] = [];
  let inNote = false;
  let afterBlank = true;
  for (const { 1: line = '', index } of text.slice(start, end).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const content = line.trim();
    const written = file.text.slice(start + index, start + index + line.length);
    if (content === '' && /^\s*<!--.*-->\s*$/.test(written)) continue;
    const marker = MARKER.exec(content);
    const blank = content === '' || STRUCTURE.test(content);
    inNote = !blank && !marker && (inNote || NOTE.test(content));
    if (!blank && !inNote) {
      const margin = line.slice(0, line.length - line.trimStart().length);
      const offset = start + index + margin.length;
      const place = { start: offset + (marker?.[0].length ?? 0), end: offset + content.length };
      // Bikeshed does not start a list item at a marker that follows an HTML comment on its line.
      const role = marker && !written.startsWith(margin) ? 'lost' : ROLES.find((each) => marker?.groups?.[each]);
      lines.push({ role, margin, level: levelOf(margin, indent), afterBlank, ...place });
    }
    afterBlank = blank || inNote;
  }
  return lines;
}

/** Counts the open items that contain this line. At one indentation, cases can nest in a step, and the reverse. */
function depthOf(line: Line, open: readonly OpenItem[]): number {
  const isCase = ({ role }: Line): boolean => role === 'term' || role === 'description';
  const isSibling = (other: Line): boolean =>
    other.level === line.level && (!line.role || isCase(other) === isCase(line));
  const depth = open.findIndex((each) => each.line.level > line.level || isSibling(each.line));
  return depth < 0 ? open.length : depth;
}

/** Reads a list of steps, nested as Bikeshed publishes it. `indent` is the number of spaces in one level. */
export function readStepList(text: string, body: Span, indent: number): Item[] {
  const { file } = body;
  const lines = linesOf(text, body, indent);
  const excess: Item = { role: 'excess', span: spanAt(file, lines[0]?.start ?? body.start, body.end), children: [] };
  if (lines.length > MAX_LINES) return [excess];
  const items: Item[] = [];
  const open: OpenItem[] = [];
  let last: OpenItem | undefined;
  for (const line of lines) {
    if (last && !line.role && !line.afterBlank && (line.level >= last.line.level || !last.line.role)) {
      last.item.span = spanAt(file, last.item.span.start, line.end);
      continue;
    }
    const { role = 'lost', start, end, margin } = line;
    last = { line, item: { role, span: spanAt(file, start, end), children: [], margin } };
    open.length = depthOf(line, open);
    (open.at(-1)?.item.children ?? items).push(last.item);
    if (open.length > MAX_DEPTH) return [excess];
    if (line.role) open.push(last);
  }
  // The algorithm ends at unnumbered text that follows a top-level "Return".
  const returns = ({ span }: Item): boolean => /^return\b/i.test(text.slice(span.start, span.end));
  const exit = items.findIndex((item, index) => items[index + 1]?.role === 'lost' && returns(item));
  return exit < 0 ? items : items.slice(0, exit + 1);
}
