import { countUpTo } from '../../base/collections.js';
import { type SourceFile, type Span, spanAt } from '../../base/source.js';
import { applyConditions } from './markup/conditions.js';
import type { Expansion } from './markup/expand.js';
import { type Fault, unclosedLinks } from './markup/fault.js';
import { hasClass } from './markup/html.js';
import type { Metadata } from './markup/metadata.js';
import { findNonNormative, SKIP } from './markup/non-normative.js';
import { type Block, isIdl, isRaw, type OpenBlock, type Range, scan } from './markup/scan.js';

export { type Block, hasClass, isIdl };

/** The structure of a document as Bikeshed would publish it. To blank text is to replace it with spaces. */
export interface Outline {
  /** The text after includes and macros are expanded. `asSaved` maps a span in it back to the user's file. */
  readonly file: SourceFile;
  /** That text with comments, examples, code other than WebIDL, and unpublished elements blanked. */
  readonly text: string;
  /** The same as `text`, with notes, issues and WebIDL blanked too. */
  readonly prose: string;
  readonly metadata: Metadata;
  /** The blocks that are not blanked in `text`, in document order. */
  readonly blocks: readonly Block[];
  /** The published blocks of JavaScript, in document order. */
  readonly scripts: readonly Block[];
  /** The offset of each heading. */
  readonly headings: readonly number[];
  readonly faults: readonly Fault[];
}

/** Replaces everything but line ends with spaces, so that offsets and line numbers do not change. */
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

/** Ends each block that has no end tag at the next heading, or at the next block with the same tag. */
function endUnclosed(blocks: readonly OpenBlock[], headings: readonly number[]): void {
  const nextOfKind = new Map<string, number>();
  for (const block of blocks.toReversed()) {
    if (!block.closed && !isRaw(block)) {
      const nextHeading = headings[countUpTo(headings, block.start)] ?? block.file.text.length;
      block.end = block.innerEnd = Math.min(nextHeading, nextOfKind.get(block.tag) ?? Infinity);
    }
    nextOfKind.set(block.tag, block.start);
  }
}

/** Whether a block is shown as JavaScript. Its language may also be on a `<code>` inside it, or in the metadata. */
function isScript({ file, tag, attributes, innerStart, closed }: Block, metadata: Metadata): boolean {
  const inner = /^\s*<code\b[^<>]*/.exec(file.text.slice(innerStart, innerStart + 200))?.[0];
  const inClass = /\b(?:lang(?:uage)?-|highlight=['"]?)(\w+)/.exec(`${attributes.get('class')} ${inner}`)?.[1];
  const isPlain = /^(?:example)?$/.test(attributes.get('class') ?? '') && !attributes.has('nohighlight');
  const language = attributes.get('highlight') || inClass || (isPlain && metadata.values.get('default highlight')?.[0]);
  return closed && (tag === 'pre' || tag === 'xmp') && /^(?:js|javascript)$/i.test(language || '');
}

export function outlineOf({ file, metadata, faults }: Expansion): Outline {
  const found = scan(file);
  const { blocks, headings } = found;
  endUnclosed(blocks, headings);
  const code = blocks.filter((block) => isRaw(block) && !isIdl(block));
  const withoutCode = blankRanges(file.text, [
    ...found.hidden,
    ...code.map(({ innerStart, innerEnd }): Range => [innerStart, innerEnd]),
  ]);
  const nonNormative = findNonNormative(file, withoutCode, blocks, metadata);
  const idl = blocks.filter(isIdl).map(({ start, end }): Range => [start, end]);
  // Bikeshed displays WebIDL that is inside a note, but does not treat it as a declaration.
  const shownIdl = idl.filter(([start]) => (nonNormative.levels[start] ?? 0) >= SKIP.webIdl);
  const withoutExamples = blankRanges(withoutCode, [...nonNormative.rangesFrom(SKIP.tables), ...shownIdl]);
  const conditions = applyConditions(file, withoutExamples, metadata);
  const text = blankRanges(withoutExamples, conditions.dropped);
  const isVisible = (offset: number): boolean => text[offset] === file.text[offset];
  const isPublished = ({ start }: Block): boolean =>
    !conditions.dropped.some(([from, to]) => from <= start && start < to);
  const scripts = [...code, ...found.fences].filter((block) => isScript(block, metadata) && isPublished(block));
  const visible = blocks.filter(({ start }) => isVisible(start));
  return {
    file,
    text,
    prose: blankRanges(text, [...idl, ...nonNormative.rangesFrom(SKIP.prose)]),
    metadata,
    blocks: visible,
    scripts: scripts.sort((a, b) => a.start - b.start),
    headings: headings.filter(isVisible),
    faults: [...faults, ...found.faults, ...nonNormative.faults, ...conditions.faults, ...unclosedLinks(file, text)],
  };
}

/** Gives the number of the section that holds a position. Every heading starts a new section. */
export function sectionOf({ headings }: Outline, { start }: Span | Block): number {
  return countUpTo(headings, start);
}

export function spanOfBlock({ file, start, end }: Block): Span {
  return spanAt(file, start, end);
}

/** The text of the section that has this number from `sectionOf`. */
export function sectionText({ text, headings }: Outline, section: number): string {
  return text.slice(headings[section - 1], headings[section]);
}

export function startTagOf({ file, start, innerStart }: Block): Span {
  return spanAt(file, start, innerStart);
}
