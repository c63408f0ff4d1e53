import { blank, blankRanges, hasClass, isIdl, type Outline } from '../../outline.js';

const ASIDE_CLASSES = ['note', 'issue', 'advisement', 'informative', 'non-normative'];
const INLINE_ASIDE = new RegExp(
  `<(p|span)\\b[^<>]{0,200}\\bclass\\s*=\\s*["']?(?:example|${ASIDE_CLASSES.join('|')})\\b[^]{0,3000}?(?:</\\1>|(?=\\n[ \\t]*(?:\\r?\\n|\\d+\\.\\s)))`,
  'gi',
);

/** The document's text with its notes and WebIDL blanked too. Every offset stays. */
export function withoutAsides({ text, blocks }: Outline): string {
  const asides = blocks.filter((block) => isIdl(block) || ASIDE_CLASSES.some((name) => hasClass(block, name)));
  const ranges = asides.map(({ start, end }) => [start, end] as const);
  return blankRanges(text, ranges).replace(INLINE_ASIDE, blank);
}
