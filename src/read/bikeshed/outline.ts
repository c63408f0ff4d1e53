import { countUpTo } from '../../base/collections.js';
import { type SourceFile, type Span, spanAt } from '../../base/source.js';
import { newFinding } from '../../findings/finding.js';
import { findNonNormative, findUnpublished } from './markup/excluded.js';
import type { Expansion } from './markup/expand.js';
import { hasClass } from './markup/html.js';
import type { Metadata } from './markup/metadata.js';
import { type Block, type Fault, innerOf, isIdl, isRaw, type Range, Scanner } from './markup/scan.js';

export { type Block, hasClass, isIdl };

/** The structure of a document as Bikeshed would publish it. To blank text is to replace it with spaces. */
export interface Outline extends Expansion {
  /** The file's text with comments, examples, code other than WebIDL, and unpublished elements blanked. */
  readonly text: string;
  /** The same as `text`, with notes, issues and WebIDL blanked too. */
  readonly prose: string;
  /** The blocks that are not blanked in `text`, in document order. */
  readonly blocks: readonly Block[];
  /** The published blocks of JavaScript, in document order. */
  readonly scripts: readonly Block[];
  /** The offset of each heading. */
  readonly headings: readonly number[];
}

/** Replaces everything but line ends with spaces, so that offsets and line numbers do not change. */
export function blank(text: string): string {
  return text.replace(/[^\r\n]+/g, (line) => ' '.repeat(line.length));
}

export function blankRanges(text: string, ranges: readonly Range[]): string {
  let result = '';
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    if (end <= result.length) continue;
    const from = Math.max(start, result.length);
    result += text.slice(result.length, from) + blank(text.slice(from, end));
  }
  return result + text.slice(result.length);
}

/** Matches a code span, an escape or a complete link, or else captures a `{{` or `[=` that is never closed. */
const LINK_OR_OPENING =
  /`[^`\r\n]+`|\\.|\{\{[^{}|]{0,500}(?:\|(?:(?!\{\{)[\s\S]){0,500}?)?\}\}|\[=(?:(?!\[=)[\s\S]){0,500}?=\]|(\{\{|\[=)[^\s<{]{0,60}/g;

/** Finds links that are never closed. In `text`, comments and code must be blanked. */
function unclosedLinks(file: SourceFile, text: string): Fault[] {
  return [...text.matchAll(LINK_OR_OPENING)].flatMap(({ 0: written, 1: opening, index }) => {
    if (!opening) return [];
    const span = spanAt(file, index, index + written.length);
    const message = `This link is never closed. Add its \`${opening === '{{' ? '}}' : '=]'}\`, or write \`\\${opening}\` if it is no link.`;
    return { finding: newFinding('unclosed-markup', span, message), affected: span };
  });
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
  const scanner = new Scanner(file);
  const { blocks, fences, hidden, headings } = scanner;
  const code = blocks.filter((block) => isRaw(block) && !isIdl(block));
  const withoutCode = blankRanges(file.text, [...hidden, ...code.map(innerOf)]);
  const nonNormative = findNonNormative(scanner, withoutCode, metadata);
  const withoutExamples = blankRanges(withoutCode, nonNormative.all);
  const unpublished = findUnpublished(scanner, withoutExamples, metadata);
  const text = blankRanges(withoutExamples, unpublished);
  const isVisible = (offset: number): boolean => text[offset] === file.text[offset];
  const isDropped = ({ start }: Block): boolean => unpublished.some((each) => each.start <= start && start < each.end);
  const scripts = [...code, ...fences].filter((block) => isScript(block, metadata) && !isDropped(block));
  return {
    file,
    text,
    prose: blankRanges(text, [...blocks.filter(isIdl), ...nonNormative.prose]),
    metadata,
    blocks: blocks.filter(({ start }) => isVisible(start)),
    scripts: scripts.sort((a, b) => a.start - b.start),
    headings: headings.filter(isVisible),
    faults: [...faults, ...scanner.faults, ...unclosedLinks(file, text)],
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
