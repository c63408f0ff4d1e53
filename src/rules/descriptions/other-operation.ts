import type { Nodes } from 'mdast';
import { nodesOf, type Range, rangeOf } from '../../read/markdown/description.js';
import type { Passage } from './passages.js';

interface Mention extends Range {
  readonly name: string;
  readonly phrase: string;
}

const PHRASE =
  /(?<![\w-])(?:an?|the|this)\s+[*"'“‘]*([A-Za-z_]\w*)[*"'”’]*\s+(?:operation|operator|op|result)(?![\w-])/dgi;

/** A link or a name in code style is put there on purpose, so it is blanked out. Offsets are kept. */
function plainPart(paragraph: Nodes, source: string): string {
  const whole = rangeOf(paragraph);
  let text = source.slice(whole.start, whole.end);
  for (const node of nodesOf(paragraph)) {
    if (node.type !== 'inlineCode' && node.type !== 'link') continue;
    const { start, end } = rangeOf(node);
    text = text.slice(0, start - whole.start) + '#'.repeat(end - start) + text.slice(end - whole.start);
  }
  return text;
}

/** Each "the NAME operation" and the like, in the paragraphs that name none of the passage's own operators. */
export function mentionsIn({ tree, source, ops }: Passage): Mention[] {
  const own = new Set(ops.map((op) => op.toLowerCase()));
  return nodesOf(tree).flatMap((node) => {
    if (node.type !== 'paragraph') return [];
    const { start, end } = rangeOf(node);
    const words = source.text.slice(start, end).toLowerCase().match(/\w+/g) ?? [];
    if (words.some((word) => own.has(word))) return [];
    return [...plainPart(node, source.text).matchAll(PHRASE)].map(({ 0: phrase, 1: name = '', indices }) => {
      const at = start + (indices?.[1]?.[0] ?? 0);
      return { name, phrase: phrase.replace(/\s+/g, ' '), start: at, end: at + name.length };
    });
  });
}
