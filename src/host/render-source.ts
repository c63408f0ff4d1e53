import { UsageError } from '../base/errors.js';
import { FORMATS, PARTS, type RenderOptions } from '../base/public-data.js';
import { runExample } from '../engine/named/examples.js';
import type { Checked } from '../model/report.js';
import { DEFAULT_FORMATS, renderFiles } from '../render/render-files.js';
import type { Disk } from './disk.js';
import { packagePath, readTextFile } from './files.js';
import { loadTemplates } from './load-templates.js';
import { PLAYGROUND, withDigest } from './out-folder.js';

type RenderSettings = Omit<RenderOptions, 'baseline'> & { readonly force?: boolean; readonly disk?: Disk };

function checkNames(noun: string, names: readonly string[], known: readonly string[]): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`There is no ${noun} \`${unknown}\`. The ${noun}s are ${known.join(', ')}.`);
}

/** Returns the text of each output, by its path in the output folder. @throws FileError, FindingError */
export async function renderChecked({ spec, report }: Checked, settings: RenderSettings): Promise<Map<string, string>> {
  const { formats = DEFAULT_FORMATS, parts, force } = settings;
  checkNames('format', formats, FORMATS);
  checkNames('part', parts ?? [], PARTS);
  const templates = loadTemplates(settings.templates, settings.disk);
  const readsBack = formats.includes('bikeshed') && !force;
  const misreadCells = readsBack ? (await import('../render/bikeshed/misread.js')).misreadCells : undefined;
  const files = renderFiles(formats, { spec, report, templates, explain: runExample, parts, misreadCells });
  if (formats.includes('html')) files.set(PLAYGROUND, withDigest(readTextFile(packagePath(`dist/${PLAYGROUND}`)).text));
  return files;
}
