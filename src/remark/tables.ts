import type { ElementContent } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import type { Code, Paragraph } from 'mdast';
import { visit } from 'unist-util-visit';
import { UsageError } from '../base/errors.js';
import { PARTS, type RenderPart } from '../base/public-data.js';
import { didYouMean } from '../base/wording.js';
import { loadTemplates } from '../host/load-templates.js';
import type { Specification } from '../model/specification.js';
import { engineFor, fragmentWriter } from '../render/fragments.js';

interface EmbeddedTable {
  readonly id: string;
  readonly ops: readonly string[];
  html(part: RenderPart): string;
}

/**
 * Returns a function that finds a table, given an operator's name or the table's id.
 * @throws FileError; the function that it returns throws UsageError and TemplateError.
 */
export function embeddedTables(spec: Specification, templates?: string): (name: string) => EmbeddedTable {
  const write = fragmentWriter(spec, 'html', engineFor(loadTemplates(templates), 'html'));
  const tables = new Map(
    spec.tables.flatMap((table) => [table.id, ...table.ops].map((name) => [name, table] as const)),
  );
  return (name) => {
    const table = tables.get(name);
    if (!table)
      throw new UsageError(
        `There is no operator \`${name}\` with a table.${didYouMean(name, [...tables.keys(), ...PARTS])}`,
      );
    return { id: table.id, ops: table.ops, html: (part) => write(part, table).trimEnd() };
  };
}

/**
 * Builds a node that works with both back ends. remark-rehype uses the elements in `data`, so a site need not allow raw
 * HTML. remark-stringify ignores `data`, and writes the HTML child.
 */
export function tableNode(html: string, { position }: Code): Paragraph {
  const tree = fromHtml(html, { fragment: true });
  // Positions are removed, as they refer to the template's output and not to the page.
  visit(tree, (node) => {
    delete node.position;
  });
  const data = { hName: 'div', hProperties: { className: ['optable'] }, hChildren: tree.children as ElementContent[] };
  return { type: 'paragraph', data, position, children: [{ type: 'html', value: html }] };
}
