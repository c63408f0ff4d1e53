import Handlebars from 'handlebars';
import rehypeStringify from 'rehype-stringify';
import remarkRehype from 'remark-rehype';
import type { Part, Term } from '../english/word-parts.js';
import { pipeline } from '../read/markdown/description.js';
import { slug } from '../read/markdown/link-targets.js';
import { type Marked, type Markup, typeSetAnchor } from './engine.js';

/** For each term that the page's legend explains, the anchor of that explanation. */
const LEGEND: Partial<Record<Term, string>> = {
  'allowed data types': 'legend-allowed',
  'allowed ranks': 'legend-allowed',
  'required data types': 'legend-required',
  'required ranks': 'legend-required',
  'any data type': 'legend-any',
  'any rank': 'legend-n',
  'same type as': 'legend-same-as',
  'same rank as': 'legend-same-as',
};

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

const STEP_TOKEN = /(#.*)|("(?:[^"\\\n]|\\.)*")|(op\.\w+(?=\s*\()|[A-Za-z_]\w*)|[&<>]/g;
const KEYWORDS = new Set('let require return if then else for in and or not'.split(' '));

/** The result is ASCII, because a table's file has no `head` in which to declare an encoding. */
function escapeText(text: string): string {
  return text.replace(/[&<>]|[^\n -~]/gu, (character) => ENTITIES[character] ?? `&#${character.codePointAt(0)};`);
}

/** Tells Handlebars not to escape `html`. An empty string stays a string, so that `{{#if}}` finds it false. */
export const trusted = (html: string): Marked => html && new Handlebars.SafeString(html);

function link(anchor: string | undefined, html: string): string {
  return anchor === undefined ? html : `<a href="#${Handlebars.escapeExpression(anchor)}">${html}</a>`;
}

function partHtml(part: Part, linked: boolean): string {
  const text = escapeText(part.text);
  if (part.kind === 'text') return text;
  if (part.kind === 'term') return link(linked ? LEGEND[part.term] : undefined, text);
  if (part.kind === 'local') return `<em>${text}</em>`;
  if (part.kind === 'typeSet')
    return `<a href="#${typeSetAnchor(part.text)}" title="${Handlebars.escapeExpression(part.types.join(', '))}">${text}</a>`;
  return link(linked && part.kind === 'method' ? part.name : undefined, `<code>${text}</code>`);
}

function highlight(steps: string, links: ReadonlyMap<string, string>): string {
  return steps.replace(STEP_TOKEN, (token, comment?: string, string?: string, word?: string) => {
    if (comment) return `<span class="comment">${escapeText(token)}</span>`;
    if (string) return `<span class="string">${escapeText(token)}</span>`;
    if (!word) return escapeText(token);
    return KEYWORDS.has(word) ? `<span class="keyword">${word}</span>` : link(links.get(word), word);
  });
}

const writer = pipeline()
  .use(remarkRehype)
  .use(rehypeStringify, { characterReferences: { useNamedReferences: true } });

export const htmlMarkup: Markup = {
  words: (parts, linked = false) => trusted(parts.map((part) => partHtml(part, linked)).join('')),
  prose: (tree) => trusted(writer.stringify(writer.runSync(tree))),
  steps: (text, form, links) =>
    trusted(`<pre class="steps">${form === 'yaml' ? highlight(text, links) : escapeText(text)}</pre>`),
  // An operator's name can serve as its anchor, because it has no hyphen and every other anchor on the page has one.
  anchorOf: ({ kind, name }) => (kind === 'operator' ? name : `term-${slug(name)}`),
};
