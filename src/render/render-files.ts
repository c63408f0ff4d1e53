import type Handlebars from 'handlebars';
import { tracked } from '../base/progress.js';
import type { Format, RenderPart } from '../base/public-data.js';
import { withoutControls } from '../base/wording.js';
import { type Finding, FindingError } from '../findings/finding.js';
import { toPortable } from '../model/portable.js';
import type { Table } from '../model/table.js';
import { bikeshedMarkup, blocksOf, escapeAttribute, escapeText } from './bikeshed/markup.js';
import { type BikeshedTable, bikeshedTables } from './bikeshed/tables.js';
import { constraintsView } from './constraints/view.js';
import { createEngine, type Engine, type Markup, type Templates } from './engine.js';
import { htmlMarkup, trusted } from './html-markup.js';
import { limitsJson } from './limits.js';
import { cellMarkdown, markdownHelpers, markdownMarkup } from './markdown-markup.js';
import { attributeViews, type PageSource } from './page/entry-view.js';
import { pageView } from './page/page-view.js';
import { proseWriter } from './page/prose-view.js';
import { tableView, withDisplayNames } from './table-view.js';

export const DEFAULT_FORMATS: readonly Format[] = ['html', 'json'];

interface Job extends PageSource {
  readonly templates: Templates;
  readonly parts?: readonly RenderPart[];
  /** Finds the Bikeshed cells that must not be written. The caller passes it in, as it loads the English grammar. */
  readonly misreadCells?: (table: BikeshedTable) => Finding[];
}

/** Here `prose` writes a description for a table's cell. `page` is the markup of the format's reference page. */
interface TextFormat extends Pick<Markup, 'words' | 'prose'> {
  readonly extension: string;
  readonly helpers?: Handlebars.HelperDeclareSpec;
  readonly page?: Markup;
}

const FORMATS: Readonly<Record<Exclude<Format, 'json'>, TextFormat>> = {
  html: { ...htmlMarkup, extension: 'html', page: htmlMarkup },
  markdown: { ...markdownMarkup, extension: 'md', helpers: markdownHelpers, prose: cellMarkdown, page: markdownMarkup },
  bikeshed: {
    extension: 'bs',
    helpers: { text: (value) => escapeText(String(value)), htmlAttribute: (value) => escapeAttribute(String(value)) },
    // Names are not linked, as a link without a target fails Bikeshed's build, and only a table has `link-for`.
    words: (parts) => bikeshedMarkup(parts, {}),
    prose: (tree) => blocksOf(tree).join('<br>'),
  },
};

/** A table's id may contain any character. Those that are special in a path, such as `/`, are written in hexadecimal. */
export function tablePath({ id }: Table, extension: string, part: RenderPart = 'table'): string {
  const name = id.replace(/^\.|[^\p{L}\p{N}_.-]/gu, (character) => `%${character.codePointAt(0)?.toString(16)}`);
  return `${part === 'table' ? 'tables' : part}/${name}.${extension}`;
}

interface Writer {
  readonly engine: Engine;
  /** A fragment stands outside the reference page, so it has no links to that page's anchors. @throws FindingError */
  fragment(part: RenderPart, table: Table): string;
}

export function writerFor(format: keyof typeof FORMATS, job: Omit<Job, 'report' | 'explain'>): Writer {
  const { spec, templates, misreadCells = () => [] } = job;
  const { helpers, words, prose } = FORMATS[format];
  const engine = createEngine(templates, format, helpers);
  const mark: Markup['words'] = (parts) => words(withDisplayNames(parts, spec));
  const describe = proseWriter(spec, { prose });
  const elementsOf = format === 'bikeshed' && bikeshedTables(spec, templates);
  const fragment: Writer['fragment'] = (part, table) => {
    if (part === 'constraints') return engine(part, constraintsView(spec, table, mark));
    if (part === 'attributes') {
      const attributes = attributeViews(spec, table, describe);
      const described = attributes.some(({ description }) => description);
      return engine(part, { id: `${table.id}-attributes`, operators: table.ops, attributes, described });
    }
    if (!elementsOf) return engine(part, tableView(spec, table, mark));
    const elements = elementsOf(table);
    const [misread] = elements.flatMap(misreadCells);
    if (misread) throw new FindingError(misread);
    return elements.map(({ text }) => text).join('\n');
  };
  return { engine, fragment };
}

function* filesOf(format: Format, job: Job): Generator<[path: string, text: string]> {
  const { spec, parts = ['table'] } = job;
  if (format === 'json') return yield ['limits.json', limitsJson(spec)];
  const { extension, page } = FORMATS[format];
  const { engine, fragment } = writerFor(format, job);
  // Each `<` is escaped, so that a `</script>` in the data cannot end the element that holds it.
  const script = format === 'html' && { playgroundData: trusted(toPortable(spec).replaceAll('<', '\\u003c')) };
  if (page) yield [`index.${extension}`, engine('index', { ...pageView(job, page), ...script })];
  for (const part of parts)
    for (const table of tracked('Rendering', spec.tables))
      yield [tablePath(table, extension, part), fragment(part, table)];
}

/** The text of each output, by its path under the output folder. @throws FindingError */
export function renderFiles(formats: readonly Format[], job: Job): Map<string, string> {
  const files = [...new Set(formats)].flatMap((format) => [...filesOf(format, job)]);
  return new Map(files.map(([path, text]) => [path, withoutControls(text)]));
}
