import type { Nodes, Root } from 'mdast';
import type { Part, Term } from '../../english/word-parts.js';
import type { Specification } from '../../model/specification.js';
import { linkedName } from '../../read/markdown/link-targets.js';

type Links = Specification['links'];

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '*': '\\*' };

/** The characters that may start markup. A `]`, the `[` of an index such as `[0]` and a possessive `'s` cannot. */
const SYNTAX = /[&<>*{}|`\\]|\[(?!\d+\]|$)|'(?!s )/g;

/** Keeps text from being read as HTML, a link, a macro or Markdown. A `*` gets a backslash, as Bikeshed reads even `&#42;` as emphasis. */
export function escapeText(text: string): string {
  return text
    .replace(/\s*[\r\n]\s*/g, ' ')
    .replace(SYNTAX, (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`);
}

export function escapeAttribute(text: string): string {
  return text.replace(/[&<>"'`[\r\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function termTarget(term: Term, { tensorInterface }: Links): string | undefined {
  if (term === 'items' || term === 'size') return `list/${term}`;
  if (['rank', 'shape', 'dataType'].includes(term)) return tensorInterface && `${tensorInterface}/${term}`;
  return term === 'element count' || term === 'value' ? undefined : `/${term}`;
}

/** Gives a link target such as `Builder/add(a, b)` for the method `add(a, b)`. */
export function methodTarget(method: string, links: Links): string {
  return `${links.owners?.get(method.replace(/\(.*/s, '')) ?? links.interface}/${method}`;
}

function idlTarget(part: Part, links: Links): string | undefined {
  if (part.kind === 'method') return methodTarget(part.text, links);
  if (part.kind === 'dataType') return links.dataTypeEnum && `${links.dataTypeEnum}/${part.text}`;
  return part.kind === 'argument' && part.dictionary ? `${part.dictionary}/${part.text}` : part.text;
}

function partMarkup(part: Part, links: Links): string {
  const text = escapeText(part.text);
  // If no interface is known, names are not linked: they would have no target, and a broken link fails Bikeshed's build.
  const linked = links.interface !== undefined;
  // Specifications write a product with an asterisk, which is no markup if it has a space on each side.
  if (part.kind === 'text') return text === ' × ' ? ' * ' : text;
  if (part.kind === 'local') return /^[\w[\]]+$/.test(text) ? `*${text}*` : `<em>${text}</em>`;
  const target = linked && (part.kind === 'term' ? termTarget(part.term, links) : idlTarget(part, links));
  if (part.kind !== 'term') return target && /^[\w/"().-]+$/.test(target) ? `{{${target}}}` : `<code>${text}</code>`;
  if (!target || !/^[\w/ ]+$/.test(target)) return text;
  return part.text === part.term ? `[=${target}=]` : `[=${target}|${text}=]`;
}

export function bikeshedMarkup(parts: readonly Part[], links: Links): string {
  return parts.map((part) => partMarkup(part, links)).join('');
}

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

/** Converts Markdown. Each block becomes one line, so that a template's indentation cannot change its meaning. */
export function blocksOf({ children }: Root, linkTo: LinkTo = () => undefined): string[] {
  return children.map((block) => markupOf(block, linkTo).replace(BLOCK_START, '<span>$&</span>')).filter(Boolean);
}
