// Renders the parts of an operator that stand outside the reference page, and so have no links to that page's anchors.
import type Handlebars from 'handlebars';
import type { RenderPart } from '../base/public-data.js';
import type { Part } from '../english/word-parts.js';
import type { Specification } from '../model/specification.js';
import type { Table } from '../model/table.js';
import { attributeViews } from './attributes-view.js';
import { bikeshedMarkup, escapeAttribute, escapeText } from './bikeshed/markup.js';
import { constraintsView } from './constraints/view.js';
import { withDisplayNames } from './display-names.js';
import { blocksOf } from './draft/description.js';
import { createEngine, type Engine, type Marked, type Markup, type Templates } from './engine.js';
import { htmlMarkup } from './html-markup.js';
import { cellMarkdown, markdownHelpers, markdownMarkup } from './markdown-markup.js';
import { proseWriter } from './page/prose-view.js';
import { tableView } from './table-view.js';

/** Here `prose` writes a description for a table's cell. */
type FragmentFormat = Pick<Markup, 'words' | 'prose'> & { readonly helpers?: Handlebars.HelperDeclareSpec };

const FORMATS: Readonly<Record<'html' | 'markdown' | 'bikeshed', FragmentFormat>> = {
  html: htmlMarkup,
  markdown: { helpers: markdownHelpers, words: markdownMarkup.words, prose: cellMarkdown },
  bikeshed: {
    helpers: { text: (value) => escapeText(String(value)), htmlAttribute: (value) => escapeAttribute(String(value)) },
    // Names are not linked, as a link without a target fails Bikeshed's build, and only a table has `link-for`.
    words: (parts) => bikeshedMarkup(parts, {}),
    prose: (tree) => blocksOf(tree).join('<br>'),
  },
};

export interface Writer {
  readonly engine: Engine;
  /** A Bikeshed table is not written by this, because it must also read back. @throws FindingError */
  fragment(part: RenderPart, table: Table): string;
}

export function writerFor(spec: Specification, format: keyof typeof FORMATS, templates: Templates): Writer {
  const { helpers, words, prose } = FORMATS[format];
  const engine = createEngine(templates, format, helpers);
  const mark = (parts: readonly Part[]): Marked => words(withDisplayNames(parts, spec));
  const describe = proseWriter(spec, { prose });
  const fragment: Writer['fragment'] = (part, table) => {
    if (part === 'table') return engine(part, tableView(spec, table, mark));
    if (part === 'constraints') return engine(part, constraintsView(spec, table, mark));
    const attributes = attributeViews(spec, table, describe);
    const described = attributes.some(({ description }) => description);
    return engine(part, { id: `${table.id}-attributes`, operators: table.ops, attributes, described });
  };
  return { engine, fragment };
}
