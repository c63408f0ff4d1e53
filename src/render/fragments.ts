// Renders the parts of an operator that stand outside the reference page, and so have no links to that page's anchors.
import type Handlebars from 'handlebars';
import type { RenderPart } from '../base/public-data.js';
import type { LocatedText } from '../base/source.js';
import type { Part } from '../english/word-parts.js';
import type { Specification } from '../model/specification.js';
import type { Table } from '../model/table.js';
import { attributeViews } from './attributes-view.js';
import { bikeshedMarkup, escapeAttribute, escapeText } from './bikeshed/markup.js';
import { constraintsView } from './constraints/view.js';
import { withDisplayNames } from './display-names.js';
import { paragraphsOf } from './draft/description.js';
import { createEngine, type Engine, type Marked, type Templates } from './engine.js';
import { htmlMarkup } from './html-markup.js';
import { cellMarkdown, markdownHelpers, markdownMarkup } from './markdown-markup.js';
import { proseWriter } from './page/prose-view.js';
import { tableView } from './table-view.js';

interface FragmentFormat {
  readonly helpers?: Handlebars.HelperDeclareSpec;
  words(parts: readonly Part[]): Marked;
  /** Writes a description for a table's cell. */
  prose(spec: Specification): (text?: LocatedText) => Marked;
}

const FORMATS = {
  html: { words: htmlMarkup.words, prose: (spec) => proseWriter(spec, { prose: htmlMarkup.prose }) },
  markdown: {
    helpers: markdownHelpers,
    words: markdownMarkup.words,
    prose: (spec) => proseWriter(spec, { prose: cellMarkdown }),
  },
  bikeshed: {
    helpers: { text: (value) => escapeText(String(value)), htmlAttribute: (value) => escapeAttribute(String(value)) },
    // Names are not linked, as a link without a target fails Bikeshed's build, and only a table has `link-for`.
    words: (parts) => bikeshedMarkup(parts, {}),
    prose: () => (text) => paragraphsOf(text).join('<br>'),
  },
} satisfies Record<string, FragmentFormat>;

export type FragmentWriter = (part: RenderPart, table: Table) => string;

export function engineFor(templates: Templates, format: keyof typeof FORMATS): Engine {
  return createEngine(templates, format, (FORMATS[format] as FragmentFormat).helpers);
}

/** A Bikeshed table is not written here, because it must also read back. @throws FindingError */
export function fragmentWriter(spec: Specification, format: keyof typeof FORMATS, engine: Engine): FragmentWriter {
  const { words, prose }: FragmentFormat = FORMATS[format];
  const mark = (parts: readonly Part[]): Marked => words(withDisplayNames(parts, spec));
  const describe = prose(spec);
  return (part, table) => {
    if (part === 'table') return engine(part, tableView(spec, table, mark));
    if (part === 'constraints') return engine(part, constraintsView(spec, table, mark));
    const attributes = attributeViews(spec, table, describe);
    const described = attributes.some(({ description }) => description);
    return engine(part, { id: `${table.id}-attributes`, operators: table.ops, attributes, described });
  };
}
