import type { Format } from '../base/public-data.js';
import { withoutControls } from '../base/wording.js';
import { FindingError } from '../findings/finding.js';
import { toPortable } from '../model/portable.js';
import type { Report } from '../model/report.js';
import type { Specification } from '../model/specification.js';
import type { Table } from '../model/table.js';
import { bikeshedTables } from './bikeshed/tables.js';
import { createEngine, type Engine, type Templates } from './engine.js';
import { htmlMarkup, trusted } from './html-markup.js';
import { limitsJson } from './limits.js';
import { markdownHelpers, markdownMarkup } from './markdown-markup.js';
import type { Explain } from './page/example-view.js';
import { pageView } from './page/page-view.js';
import { tableView } from './table-view.js';

export const DEFAULT_FORMATS: readonly Format[] = ['html', 'json'];

interface Job {
  readonly spec: Specification;
  readonly report: Report;
  readonly templates: Templates;
  readonly explain: Explain;
  readonly force: boolean;
}

type File = readonly [path: string, text: string];

/** A table's id may contain any character. Those that are special in a path, such as `/`, are written in hexadecimal. */
export function tablePath({ id }: Table, extension: string): string {
  const name = id.replace(/^\.|[^\p{L}\p{N}_.-]/gu, (character) => `%${character.codePointAt(0)?.toString(16)}`);
  return `tables/${name}.${extension}`;
}

export function htmlEngine(templates: Templates): Engine {
  return createEngine(templates, { folder: 'html', escapeHtml: true });
}

/** Renders a table for use outside the reference page, so without links to that page's anchors. */
export function htmlTable(spec: Specification, table: Table, engine: Engine): string {
  return engine(
    'table',
    tableView(spec, table, (parts) => htmlMarkup.words(parts)),
  );
}

function html({ spec, report, templates, explain }: Job): File[] {
  const engine = htmlEngine(templates);
  // Each `<` is escaped, so that a `</script>` in the data cannot end the element that holds it.
  const playgroundData = trusted(toPortable(spec).replaceAll('<', '\\u003c'));
  return [
    ['index.html', engine('index', { ...pageView(spec, report, htmlMarkup, explain), playgroundData })],
    ...spec.tables.map((table): File => [tablePath(table, 'html'), htmlTable(spec, table, engine)]),
  ];
}

function markdown({ spec, report, templates, explain }: Job): File[] {
  const engine = createEngine(templates, { folder: 'markdown', escapeHtml: false, helpers: markdownHelpers });
  return [
    ['index.md', engine('index', pageView(spec, report, markdownMarkup, explain))],
    ...spec.tables.map(
      (table): File => [tablePath(table, 'md'), engine('table', tableView(spec, table, markdownMarkup.words))],
    ),
  ];
}

function bikeshed({ spec, templates, force }: Job): File[] {
  return [...bikeshedTables(spec, templates)].map(([table, elements]) => {
    const [misread] = force ? [] : elements.flatMap((element) => element.misread());
    if (misread) throw new FindingError(misread);
    return [tablePath(table, 'bs'), elements.map(({ text }) => text).join('\n')];
  });
}

const WRITERS = {
  html,
  bikeshed,
  markdown,
  json: ({ spec }: Job): File[] => [['limits.json', limitsJson(spec)]],
} satisfies Record<Format, (job: Job) => Iterable<File>>;

/** The text of each output, by its path under the output folder. With `force`, a cell need not read back. @throws FindingError */
export function renderFiles(
  spec: Specification,
  report: Report,
  formats: readonly Format[],
  templates: Templates,
  explain: Explain,
  force = false,
): Map<string, string> {
  const job = { spec, report, templates, explain, force };
  const files = [...new Set(formats)].flatMap((format) => [...WRITERS[format](job)]);
  return new Map(files.map(([path, text]) => [path, withoutControls(text)]));
}
