// Converts a definition's Markdown to Bikeshed's markup. Each block becomes one line, so that a template's indentation
// cannot change its meaning.
import type { Nodes, Root } from 'mdast';
import type { LocatedText } from '../../base/source.js';
import { readDescription } from '../../read/markdown/description.js';
import { linkedName } from '../../read/markdown/link-targets.js';
import { escapeAttribute, escapeText } from '../bikeshed/markup.js';

/** The link for an argument's or an operator's name, if the draft has one. */
export type LinkTo = (name: string) => string | undefined;

const TAGS: Partial<Record<Nodes['type'], string>> = {
  emphasis: 'em',
  strong: 'strong',
  heading: 'strong',
  listItem: 'li',
  blockquote: 'blockquote',
};

/** Escapes running text. An apostrophe inside a word, as in "don't", is never markup, so it stays readable. */
export function plain(text: string): string {
  return escapeText(text).replace(/(?<=\w)&#39;(?=\w)/g, "'");
}

function markupOf(node: Nodes, linkTo: LinkTo): string {
  const children = 'children' in node ? node.children.map((child) => markupOf(child, linkTo)) : [];
  const inner = children.join(node.type === 'listItem' || node.type === 'blockquote' ? ' ' : '');
  const tag = node.type === 'list' ? (node.ordered ? 'ol' : 'ul') : TAGS[node.type];
  switch (node.type) {
    case 'text':
      return plain(node.value);
    case 'inlineCode':
      return linkTo(node.value) ?? `<code>${plain(node.value)}</code>`;
    case 'code':
      return `<code>${node.value.split('\n').map(plain).join('<br>')}</code>`;
    case 'break':
      return '<br>';
    case 'image':
      return `<img src="${escapeAttribute(node.url)}" alt="${escapeAttribute(node.alt ?? '')}">`;
    case 'link': {
      const name = linkedName(node);
      if (name === undefined) return `<a href="${escapeAttribute(node.url)}">${inner}</a>`;
      // Bikeshed's link shows the name, so other text has to stay as it is.
      return (inner === plain(name) && linkTo(name)) || inner;
    }
    default:
      return tag ? `<${tag}>${inner}</${tag}>` : inner;
  }
}

/** Bikeshed reads a line that starts like this as a list, a heading or a note. A `<span>` around the start prevents that. */
const BLOCK_START = /^(?:\d+(?=\.\s)|[-+#:=]|(?:note|issue|advisement|assertion)(?=[:,(]))/i;

export function blocksOf({ children }: Root, linkTo: LinkTo = () => undefined): string[] {
  return children.map((block) => markupOf(block, linkTo).replace(BLOCK_START, '<span>$&</span>')).filter(Boolean);
}

export function paragraphsOf(text: LocatedText | undefined, linkTo?: LinkTo): string[] {
  return text ? blocksOf(readDescription(text).tree, linkTo) : [];
}
