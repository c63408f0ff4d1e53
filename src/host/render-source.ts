import { UsageError } from '../base/errors.js';
import { FORMATS, type Format } from '../base/public-data.js';
import { runExample } from '../engine/named/examples.js';
import type { Checked } from '../model/report.js';
import { DEFAULT_FORMATS, renderFiles } from '../render/render-files.js';
import { packagePath, readTextFile } from './files.js';
import { loadTemplates } from './load-templates.js';
import { PLAYGROUND, withDigest } from './out-folder.js';

interface RenderSettings {
  readonly formats?: readonly Format[];
  /** A folder of templates that replace the default ones. */
  readonly templates?: string;
  readonly force?: boolean;
}

/** Returns the text of each output, by its path in the output folder. @throws FileError, TemplateError */
export function renderChecked({ spec, report }: Checked, settings: RenderSettings = {}): Map<string, string> {
  const formats = settings.formats ?? DEFAULT_FORMATS;
  const unknown = formats.find((format) => !FORMATS.includes(format));
  if (unknown !== undefined)
    throw new UsageError(`There is no format \`${unknown}\`. The formats are ${FORMATS.join(', ')}.`);
  const templates = loadTemplates(settings.templates);
  const files = renderFiles(formats, { spec, report, templates, explain: runExample, force: settings.force });
  if (formats.includes('html')) files.set(PLAYGROUND, withDigest(readTextFile(packagePath(`dist/${PLAYGROUND}`)).text));
  return files;
}
