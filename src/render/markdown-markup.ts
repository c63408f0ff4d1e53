import Handlebars from 'handlebars';
import type { Nodes, PhrasingContent, Root, RootContent } from 'mdast';
import remarkStringify from 'remark-stringify';
import type { Part } from '../english/word-parts.js';
import { pipeline } from '../read/markdown/description.js';
import type { Markup } from './engine.js';

// These characters are escaped too, as GitHub's Markdown and the templates of site generators give them a meaning.
const unsafe = [...'|{}~$'].map((character) => ({ character, inConstruct: 'phrasing' as const }));
const writer = pipeline().use(remarkStringify, { bullet: '-', unsafe });
const writeMarkdown = (...children: RootContent[]): string => writer.stringify({ type: 'root', children }).trimEnd();

const oneLine = (text: string): string => text.replace(/\s*[\r\n]\s*/g, ' ');

/** Escapes text for use within a line or a table's cell. An underscore inside a word is not Markdown, so it stays. */
function escapeText(text: string): string {
  return oneLine(text).replace(/[\\`*[\]<>|{}&#~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}

const code = (text: string): string => text && writeMarkdown({ type: 'inlineCode', value: oneLine(text) });

export const codeBlock = (value: string): string => writeMarkdown({ type: 'code', lang: 'text', value });

function partMarkdown({ kind, text }: Part): string {
  // Code that contains `|` is written as plain text, as no escape of it in a code span works both in and outside tables.
  if (kind === 'text' || kind === 'term' || kind === 'typeSet' || text.includes('|')) return escapeText(text);
  return kind === 'local' ? `*${escapeText(text)}*` : code(text);
}

/** Flattens blocks into running text, since a table's cell is one line. */
function phrasingOf(node: Nodes): PhrasingContent[] {
  const space = { type: 'text', value: ' ' } as const;
  if ('value' in node) {
    const isCode = (node.type === 'code' || node.type === 'inlineCode') && !node.value.includes('|');
    return [{ type: isCode ? 'inlineCode' : 'text', value: oneLine(node.value) }];
  }
  if (node.type === 'image') return [node];
  if (!('children' in node)) return [space];
  const children = node.children.map(phrasingOf);
  if (node.type === 'link' || node.type === 'emphasis' || node.type === 'strong')
    return [{ ...node, children: children.flat() }];
  if (node.type === 'paragraph' || node.type === 'heading') return children.flat();
  const first = node.type === 'list' && node.ordered ? (node.start ?? 1) : undefined;
  const marker = (at: number): string => (first === undefined ? '• ' : `(${first + at}) `);
  return children.flatMap((block, at) => [
    { type: 'text', value: (at > 0 ? ' ' : '') + (node.type === 'list' ? marker(at) : '') },
    ...block,
  ]);
}

export function cellMarkdown(tree: Root): string {
  const children = phrasingOf(tree).filter((node) => node.type !== 'text' || node.value);
  // A `|` that is still bare is in a link's address or title.
  const escaped = writeMarkdown({ type: 'paragraph', children });
  return oneLine(escaped).replace(/\\.|\|/g, (found) => (found === '|' ? '\\|' : found));
}

export const markdownHelpers = {
  htmlAttribute: (value: unknown): string => Handlebars.escapeExpression(String(value ?? '')),
  cellCode: (value: unknown): string => partMarkdown({ kind: 'argument', text: String(value ?? '') }),
  text: (value: unknown): string => escapeText(String(value ?? '')),
  code: (value: unknown): string => code(String(value ?? '')),
};

const NOT_IN_ANCHOR = /[^\p{L}\p{N}_ -]/gu;

export const markdownMarkup: Markup = {
  words: (parts) => parts.map(partMarkdown).join(''),
  prose: ({ children }) => writeMarkdown(...children),
  steps: codeBlock,
  // This is the anchor that GitHub and most site generators derive from a heading.
  anchorOf: ({ name }) => name.toLowerCase().replace(NOT_IN_ANCHOR, '').replaceAll(' ', '-'),
};
