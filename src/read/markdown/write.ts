import type { Root } from 'mdast';
import rehypeStringify from 'rehype-stringify';
import remarkRehype from 'remark-rehype';
import remarkStringify from 'remark-stringify';
import { pipeline } from './description.js';

const htmlWriter = pipeline()
  .use(remarkRehype)
  .use(rehypeStringify, { characterReferences: { useNamedReferences: true } });

// These characters are escaped too, as GitHub's Markdown and the templates of site generators give them a meaning.
const unsafe = [...'|{}~$'].map((character) => ({ character, inConstruct: 'phrasing' as const }));
const markdownWriter = pipeline().use(remarkStringify, { bullet: '-', unsafe });

export function writeHtml(tree: Root): string {
  return htmlWriter.stringify(htmlWriter.runSync(tree));
}

export function writeMarkdown(tree: Root): string {
  return markdownWriter.stringify(tree).trimEnd();
}
