import type { SourceFile, Span } from '../../base/source.js';

/** A block of a document, found by its tags alone: a Bikeshed source as a whole is not HTML. */
export interface Block extends Span {
  readonly tag: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly innerStart: number;
  /** Without an end tag, a block stops at the next heading or block of its kind. */
  readonly innerEnd: number;
  readonly closed: boolean;
}

export interface Outline {
  readonly file: SourceFile;
  /** The file's text at the same offsets, with comments, examples and code blocks blanked. WebIDL stays. */
  readonly text: string;
  /** In order, without those in comments and examples. */
  readonly blocks: readonly Block[];
  /** Where each heading starts. */
  readonly headings: readonly number[];
}

type Range = readonly [start: number, end: number];
type OpenBlock = { -readonly [Key in keyof Block]: Block[Key] };

const LANDMARK =
  /<!--|^[ \t]*(?<fence>```+|~~~+)[^`\r\n]*$|`[^`\r\n]+`|(?<heading>^#{1,6}[ \t]|<h[1-6]\b|^(?:={3,}|-{3,})[ \t]*(?:\{#.*)?$)|<(?<slash>\/?)(?<tag>table|div|dl|details|section|aside|figure|pre|xmp|script|style)(?<attributes>\s[^<>]*)?(?:>|(?![\s\S]))/gim;
const RAW_TAGS = ['pre', 'xmp', 'script', 'style'];

function readAttributes(text: string): Map<string, string> {
  const pairs = text.matchAll(/([^\s=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?/g);
  return new Map([...pairs].reverse().map(([, name = '', a, b, c]) => [name.toLowerCase(), a ?? b ?? c ?? '']));
}

export function hasClass({ attributes }: Block, name: string): boolean {
  return attributes.get('class')?.split(/\s+/).includes(name) ?? false;
}

export function isIdl(block: Block): boolean {
  if (!RAW_TAGS.includes(block.tag) || hasClass(block, 'extract')) return false;
  return block.attributes.get('type') === 'idl' || hasClass(block, 'idl');
}

/** Spaces in place of all but the line ends, so that offsets and lines stay. */
export function blank(text: string): string {
  return text.replace(/[^\r\n]+/g, (line) => ' '.repeat(line.length));
}

export function blankRanges(text: string, ranges: readonly Range[]): string {
  let result = '';
  for (const [start, end] of [...ranges].sort(([a], [b]) => a - b)) {
    if (end <= result.length) continue;
    const from = Math.max(start, result.length);
    result += text.slice(result.length, from) + blank(text.slice(from, end));
  }
  return result + text.slice(result.length);
}

/** How many of the ascending `offsets` are at or before `offset`. */
export function countUpTo(offsets: readonly number[], offset: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

function scan(file: SourceFile): { blocks: OpenBlock[]; hidden: Range[]; headings: number[] } {
  const { text } = file;
  const found = { blocks: [] as OpenBlock[], hidden: [] as Range[], headings: [] as number[] };
  const open = new Map<string, OpenBlock[]>();
  const landmark = new RegExp(LANDMARK);
  const skipPast = (closer: RegExp): Range => {
    closer.lastIndex = landmark.lastIndex;
    const match = closer.exec(text);
    landmark.lastIndex = match ? closer.lastIndex : text.length;
    return [match?.index ?? text.length, landmark.lastIndex];
  };

  for (let match = landmark.exec(text); match; match = landmark.exec(text)) {
    const { fence, heading, slash, attributes = '' } = match.groups ?? {};
    const tag = match.groups?.tag?.toLowerCase();
    const [start, end] = [match.index, landmark.lastIndex];
    if (match[0] === '<!--') found.hidden.push([start, skipPast(/-->/g)[1]]);
    else if (fence) found.hidden.push([start, skipPast(new RegExp(`^[ \\t]*${fence.slice(0, 3)}`, 'gm'))[1]]);
    else if (heading) {
      found.headings.push(start);
      // No table holds a Markdown heading, so a later end tag is not its own.
      if (!heading.startsWith('<')) open.delete('table');
    } else if (tag && slash) {
      const block = open.get(tag)?.pop();
      if (block && match[0].endsWith('>')) Object.assign(block, { innerEnd: start, end, closed: true });
    } else if (tag) {
      const place = { file, start, end, innerStart: end, innerEnd: end, closed: false };
      const block: OpenBlock = { tag, attributes: readAttributes(attributes), ...place };
      found.blocks.push(block);
      if (RAW_TAGS.includes(tag)) {
        [block.innerEnd, block.end] = skipPast(new RegExp(`</${tag}\\s*>`, 'gi'));
        block.closed = block.innerEnd < block.end;
        if (!isIdl(block)) found.hidden.push([block.innerStart, block.innerEnd]);
      } else if (open.has(tag)) open.get(tag)?.push(block);
      else open.set(tag, [block]);
    }
  }
  return found;
}

export function outlineOf(file: SourceFile): Outline {
  const { blocks, hidden, headings } = scan(file);
  const nextOfKind = new Map<string, number>();
  for (const block of blocks.toReversed()) {
    if (!block.closed && !RAW_TAGS.includes(block.tag)) {
      const nextHeading = headings[countUpTo(headings, block.start)] ?? file.text.length;
      block.end = block.innerEnd = Math.min(nextHeading, nextOfKind.get(block.tag) ?? Infinity);
    }
    nextOfKind.set(block.tag, block.start);
    if (hasClass(block, 'example')) hidden.push([block.start, block.end]);
  }
  const text = blankRanges(file.text, hidden);
  const isVisible = (offset: number): boolean => text[offset] === file.text[offset];
  return { file, text, blocks: blocks.filter(({ start }) => isVisible(start)), headings: headings.filter(isVisible) };
}

/** Equal for two places under the same heading. */
export function sectionOf({ headings }: Outline, { start }: Span): number {
  return countUpTo(headings, start);
}

export function startTagOf({ file, start, innerStart }: Block): Span {
  return { file, start, end: innerStart };
}
