import { type Span, spanAt } from '../../../../base/source.js';
import { joined } from '../../../../english/tokens.js';

/** A numbered step, or the term (`: x`) or description (`:: y`) of a switch's case. */
export interface Item {
  /** `lost` is text that has no clear place among the steps, and `excess` stands for steps past the limits. */
  readonly role: 'step' | 'term' | 'description' | 'lost' | 'excess';
  readonly span: Span;
  readonly children: readonly Item[];
  /** This is the white space before the item's number or bullet. */
  readonly margin?: string;
}

/** A line, as the item that it starts. Later lines may continue it, or nest in it. */
interface Line extends Item {
  span: Span;
  readonly children: Item[];
  readonly hasMarker: boolean;
  readonly level: number;
  readonly afterBlank: boolean;
}

export const MAX_LINES = 2000;
export const MAX_DEPTH = 20;

const MARKER =
  /^(?:(?<step>\d{1,9}\.|[-*+])(?:\s+|$)|(?<description>::(?:\s+|$)|<dd>\s*)|(?<term>:\s+|<dt>\s*)|(?=\d{1,9}\)\s))/;
const ROLES = ['step', 'description', 'term'] as const;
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
      const span = spanAt(file, offset + (marker?.[0].length ?? 0), offset + content.length);
      // Bikeshed does not start a list item at a marker that follows an HTML comment on its line.
      const role = ROLES.find((each) => marker?.groups?.[each] && written.startsWith(margin)) ?? 'lost';
      lines.push({ role, span, children: [], margin, hasMarker: !!marker, level: levelOf(margin, indent), afterBlank });
    }
    afterBlank = blank || inNote;
  }
  return lines;
}

/** Counts the open items that contain this line. At one indentation, cases can nest in a step, and the reverse. */
function depthOf(line: Line, open: readonly Line[]): number {
  const isCase = ({ role }: Line): boolean => role === 'term' || role === 'description';
  const isSibling = (other: Line): boolean =>
    other.level === line.level && (!line.hasMarker || isCase(other) === isCase(line));
  const depth = open.findIndex((each) => each.level > line.level || isSibling(each));
  return depth < 0 ? open.length : depth;
}

/** Reads a list of steps, nested as Bikeshed publishes it. `indent` is the number of spaces in one level. */
export function readStepList(text: string, body: Span, indent: number): Item[] {
  const lines = linesOf(text, body, indent);
  const excess: Item = { role: 'excess', span: joined(lines[0]?.span ?? body, body), children: [] };
  if (lines.length > MAX_LINES) return [excess];
  const items: Item[] = [];
  const open: Line[] = [];
  let last: Line | undefined;
  for (const line of lines) {
    if (last && !line.hasMarker && !line.afterBlank && (line.level >= last.level || !last.hasMarker)) {
      last.span = joined(last.span, line.span);
      continue;
    }
    last = line;
    open.length = depthOf(line, open);
    (open.at(-1)?.children ?? items).push(line);
    if (open.length > MAX_DEPTH) return [excess];
    if (line.hasMarker) open.push(line);
  }
  // The algorithm ends at unnumbered text that follows a top-level "Return".
  const returns = ({ span }: Item): boolean => /^return\b/i.test(text.slice(span.start, span.end));
  const exit = items.findIndex((item, index) => items[index + 1]?.role === 'lost' && returns(item));
  return exit < 0 ? items : items.slice(0, exit + 1);
}
