import { tracked } from '../base/progress.js';
import type { Format, RenderPart } from '../base/public-data.js';
import { withoutControls } from '../base/wording.js';
import { type Finding, FindingError } from '../findings/finding.js';
import { toPortable } from '../model/portable.js';
import type { Table } from '../model/table.js';
import { type BikeshedTable, bikeshedTables } from './bikeshed/tables.js';
import { withDisplayNames } from './display-names.js';
import type { Marked, Markup, Templates } from './engine.js';
import { type Writer, writerFor } from './fragments.js';
import { htmlMarkup, trusted } from './html-markup.js';
import { limitsJson } from './limits.js';
import { markdownMarkup } from './markdown-markup.js';
import type { PageSource } from './page/entry-view.js';
import { pageView } from './page/page-view.js';

export const DEFAULT_FORMATS: readonly Format[] = ['html', 'json'];

/** What the outputs are rendered from. */
interface Job extends PageSource {
  readonly templates: Templates;
  readonly parts?: readonly RenderPart[];
  /** Finds the Bikeshed cells that must not be written. The caller passes it in, as it loads the English grammar. */
  readonly misreadCells?: (table: BikeshedTable) => Finding[];
}

type File = readonly [path: string, text: string];

/** A table's id may contain any character. Those that are special in a path, such as `/`, are written in hexadecimal. */
export function tablePath({ id }: Table, extension: string, part: RenderPart = 'table'): string {
  const name = id.replace(/^\.|[^\p{L}\p{N}_.-]/gu, (character) => `%${character.codePointAt(0)?.toString(16)}`);
  return `${part === 'table' ? 'tables' : part}/${name}.${extension}`;
}

function fragments({ spec, parts = ['table'] }: Job, extension: string, write: Writer['fragment']): File[] {
  return parts.flatMap((part) =>
    Array.from(
      tracked('Rendering', spec.tables),
      (table): File => [tablePath(table, extension, part), write(part, table)],
    ),
  );
}

/** Gives the reference page of a format, and its fragments. `data` is added to the page's view. */
function pages(job: Job, format: 'html' | 'markdown', extension: string, markup: Markup, data?: object): File[] {
  const { engine, fragment } = writerFor(job.spec, format, job.templates);
  const words: Markup['words'] = (parts, linked) => markup.words(withDisplayNames(parts, job.spec), linked);
  const page = engine('index', { ...pageView(job, { ...markup, words }), ...data });
  return [[`index.${extension}`, page], ...fragments(job, extension, fragment)];
}

/** Each `<` is escaped, so that a `</script>` in the data cannot end the element that holds it. */
const playgroundData = ({ spec }: Job): Marked => trusted(toPortable(spec).replaceAll('<', '\\u003c'));

function bikeshed(job: Job): File[] {
  const { spec, templates, misreadCells } = job;
  const { fragment } = writerFor(spec, 'bikeshed', templates);
  let tables: Map<Table, BikeshedTable[]> | undefined;
  return fragments(job, 'bs', (part, table) => {
    if (part !== 'table') return fragment(part, table);
    tables ??= bikeshedTables(spec, templates);
    const elements = tables.get(table) ?? [];
    const [misread] = misreadCells ? elements.flatMap(misreadCells) : [];
    if (misread) throw new FindingError(misread);
    return elements.map(({ text }) => text).join('\n');
  });
}

const WRITERS: Readonly<Record<Format, (job: Job) => File[]>> = {
  html: (job) => pages(job, 'html', 'html', htmlMarkup, { playgroundData: playgroundData(job) }),
  markdown: (job) => pages(job, 'markdown', 'md', markdownMarkup),
  bikeshed,
  json: ({ spec }) => [['limits.json', limitsJson(spec)]],
};

/** The text of each output, by its path under the output folder. @throws FindingError */
export function renderFiles(formats: readonly Format[], job: Job): Map<string, string> {
  const files = [...new Set(formats)].flatMap((format) => WRITERS[format](job));
  return new Map(files.map(([path, text]) => [path, withoutControls(text)]));
}
