import type { Format } from '../base/public-data.js';
import { withoutControls } from '../base/wording.js';
import { FindingError } from '../findings/finding.js';
import { toPortable } from '../model/portable.js';
import type { Specification } from '../model/specification.js';
import type { Table } from '../model/table.js';
import { bikeshedTables } from './bikeshed/tables.js';
import { createEngine, type Engine, type Templates } from './engine.js';
import { htmlMarkup, trusted } from './html-markup.js';
import { limitsJson } from './limits.js';
import { markdownHelpers, markdownMarkup } from './markdown-markup.js';
import type { PageSource } from './page/entry-view.js';
import { pageView } from './page/page-view.js';
import { tableView } from './table-view.js';

export const DEFAULT_FORMATS: readonly Format[] = ['html', 'json'];

/** What the outputs are rendered from. With `force`, a Bikeshed cell is written even if it does not read back. */
interface Job extends PageSource {
  readonly templates: Templates;
  readonly force?: boolean;
}

type File = readonly [path: string, text: string];

/** A table's id may contain any character. Those that are special in a path, such as `/`, are written in hexadecimal. */
export function tablePath({ id }: Table, extension: string): string {
  const name = id.replace(/^\.|[^\p{L}\p{N}_.-]/gu, (character) => `%${character.codePointAt(0)?.toString(16)}`);
  return `tables/${name}.${extension}`;
}

/** Renders a table for use outside the reference page, so without links to that page's anchors. */
export function htmlTable(spec: Specification, table: Table, engine: Engine): string {
  const view = tableView(spec, table, (parts) => htmlMarkup.words(parts));
  return engine('table', view);
}

function html({ templates, ...source }: Job): File[] {
  const { spec } = source;
  const engine = createEngine(templates, 'html');
  // Each `<` is escaped, so that a `</script>` in the data cannot end the element that holds it.
  const playgroundData = trusted(toPortable(spec).replaceAll('<', '\\u003c'));
  return [
    ['index.html', engine('index', { ...pageView(source, htmlMarkup), playgroundData })],
    ...spec.tables.map((table): File => [tablePath(table, 'html'), htmlTable(spec, table, engine)]),
  ];
}

function markdown({ templates, ...source }: Job): File[] {
  const { spec } = source;
  const engine = createEngine(templates, 'markdown', markdownHelpers);
  const tableText = (table: Table): string => engine('table', tableView(spec, table, markdownMarkup.words));
  return [
    ['index.md', engine('index', pageView(source, markdownMarkup))],
    ...spec.tables.map((table): File => [tablePath(table, 'md'), tableText(table)]),
  ];
}

function bikeshed({ spec, templates, force }: Job): File[] {
  return [...bikeshedTables(spec, templates)].map(([table, elements]) => {
    const [misread] = force ? [] : elements.flatMap((element) => element.misread());
    if (misread) throw new FindingError(misread);
    return [tablePath(table, 'bs'), elements.map(({ text }) => text).join('\n')];
  });
}

function json({ spec }: Job): File[] {
  return [['limits.json', limitsJson(spec)]];
}

/** The text of each output, by its path under the output folder. @throws FindingError */
export function renderFiles(formats: readonly Format[], job: Job): Map<string, string> {
  const files = [...new Set(formats)].flatMap((format) => ({ html, bikeshed, markdown, json })[format](job));
  return new Map(files.map(([path, text]) => [path, withoutControls(text)]));
}
