import type { ElementContent } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import type { Code, Paragraph } from 'mdast';
import { visit } from 'unist-util-visit';

/**
 * remark-rehype takes the elements from `data`, so a site needs to allow no raw HTML.
 * remark-stringify ignores `data`, and writes the child.
 */
export function tableNode(html: string, { position }: Code): Paragraph {
  const tree = fromHtml(html, { fragment: true });
  // They would point into the template's output, not into the page.
  visit(tree, (node) => void delete node.position);
  const data = { hName: 'div', hProperties: { className: ['optable'] }, hChildren: tree.children as ElementContent[] };
  return { type: 'paragraph', data, position, children: [{ type: 'html', value: html }] };
}
