import { countUpTo } from '../../base/collections.js';
import { type SourceFile, type Span, spanAt } from '../../base/source.js';
import { unclosedLinks } from './links.js';
import { ASIDE, findAsides } from './markup/asides.js';
import { applyConditions } from './markup/conditions.js';
import type { Expansion } from './markup/expand.js';
import type { Fault } from './markup/fault.js';
import { hasClass } from './markup/html.js';
import type { Metadata } from './markup/metadata.js';
import { type Block, isIdl, isRaw, type OpenBlock, type Range, scan } from './markup/scan.js';

export { type Block, hasClass, isIdl };

/** A document as Bikeshed publishes it. */
export interface Outline {
  /** With its includes and macros in place. `asSaved` gives the place of a span in it. */
  readonly file: SourceFile;
  /** The file's text at the same offsets, with comments, examples, code and what is left out blanked. WebIDL stays. */
  readonly text: string;
  /** The same with notes and WebIDL blanked too. */
  readonly prose: string;
  readonly metadata: Metadata;
  /** In order, without those that are blanked. */
  readonly blocks: readonly Block[];
  /** Where each heading starts. */
  readonly headings: readonly number[];
  readonly faults: readonly Fault[];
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

export function outlineOf({ file, metadata, faults }: Expansion): Outline {
  const found = scan(file);
  const { blocks, headings } = found;
  endUnclosed(blocks, headings);
  const code = blocks.filter((block) => isRaw(block) && !isIdl(block));
  const withAsides = blankRanges(file.text, [
    ...found.hidden,
    ...code.map(({ innerStart, innerEnd }): Range => [innerStart, innerEnd]),
  ]);
  const asides = findAsides(file, withAsides, blocks, metadata);
  const idl = blocks.filter(isIdl).map(({ start, end }): Range => [start, end]);
  // Bikeshed only shows the WebIDL in a note.
  const shownIdl = idl.filter(([start]) => (asides.levels[start] ?? 0) >= ASIDE.note);
  const withConditions = blankRanges(withAsides, [...asides.rangesFrom(ASIDE.example), ...shownIdl]);
  const conditions = applyConditions(file, withConditions, metadata);
  const text = blankRanges(withConditions, conditions.dropped);
  const isVisible = (offset: number): boolean => text[offset] === file.text[offset];
  const visible = blocks.filter(({ start }) => isVisible(start));
  return {
    file,
    text,
    prose: blankRanges(text, [...idl, ...asides.rangesFrom(ASIDE.issue)]),
    metadata,
    blocks: visible,
    headings: headings.filter(isVisible),
    faults: [...faults, ...found.faults, ...asides.faults, ...conditions.faults, ...unclosedLinks(file, text)],
  };
}

/** Equal for two places under the same heading. */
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
