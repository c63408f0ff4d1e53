import { join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { failsRun, leavesOpen } from '../../findings/finding.js';
import { applyBaseline } from '../../host/apply-baseline.js';
import { checkSource } from '../../host/check-source.js';
import { Disk, pathInside, realPath } from '../../host/disk.js';
import { FileError, packagePath, portablePath, statOf } from '../../host/files.js';
import { folderOf, foldersUp, installedSchemas, packSelf, publicOrigin } from '../../host/installation.js';
import { CONFIG_NAME, DEFAULT_SOURCE, linkedDocumentPath, loadSource } from '../../host/load-source.js';
import { loadTemplates } from '../../host/load-templates.js';
import { createFiles, uninterrupted } from '../../host/write-files.js';
import type { Checked } from '../../model/report.js';
import { COPIED_SCHEMAS } from '../../render/definitions/folder.js';
import { createEngine } from '../../render/engine.js';
import { reportLoadFailures } from '../problems.js';
import { commandLine, failWith, print, printable, printFile, shellWord } from '../terminal.js';

const BASELINE = 'baseline.json';
const WORKFLOW = '.github/workflows/optable.yml';
const TARBALL = '.github/optable.tgz';

/** GitHub expands `${{` even inside quotes, and a line break would end the command. */
function inWorkflow(word: string): string {
  if (word.includes('${{') || printable(word) !== word)
    throw new UsageError(`A workflow can't name ${word}. Rename it.`);
  return shellWord(word.replace(/^-/, './-'));
}

/** Writes a baseline and a GitHub workflow for a document, and says what to do next. */
async function initDocument(path: string): Promise<void> {
  const document = pathInside('.', path);
  const root = foldersUp('.').find((folder) => statOf(`${folder}/.git`)) ?? '.';
  if (document === undefined || pathInside('.', root) !== '') {
    throw new UsageError(`Run this at the root of the repository that holds ${path}, as GitHub runs workflows there.`);
  }
  const folder = statOf(`${DEFAULT_SOURCE}/${CONFIG_NAME}`) && (await loadSource(DEFAULT_SOURCE, { steps: false }));
  const linked = folder && linkedDocumentPath(DEFAULT_SOURCE, folder);
  const isImported = linked !== undefined && realPath(linked) === realPath(document);
  const source = isImported ? DEFAULT_SOURCE : document;
  const { spec, report } = await checkSource(source);
  if (reportLoadFailures(spec)) return failWith('Nothing was written. Correct the errors above first.');

  const found = publicOrigin();
  const origin = found ?? `./${TARBALL}`;
  const fill = createEngine(loadTemplates(), 'workflow');
  const view = { document: inWorkflow(document), origin: inWorkflow(origin), isImported, mayImport: !folder };
  const files = new Map<string, string | Buffer>([[WORKFLOW, fill('github', view)]]);
  if (!found) files.set(TARBALL, packSelf());
  // A baseline that exists is the editor's own choice of what to excuse, so it is not updated.
  const updateBaseline = !statOf(BASELINE);
  const excuse = (): Checked => applyBaseline(spec, report, BASELINE, { updateBaseline });
  const kept = updateBaseline ? undefined : excuse();
  await uninterrupted(() => {
    for (const name of createFiles('.', files, kept ? undefined : excuse)) print(`Wrote ${name}`);
  });
  const fails = kept?.findings.some((finding) => failsRun(finding) || leavesOpen(finding));
  const outcome = { kept, fails, isCopy: !found, isUrl: !origin.startsWith('./') };
  printFile(fill('next', { ...view, ...outcome, source: inWorkflow(source) }));
}

export async function run(path: string): Promise<void> {
  if (statOf(path)?.isFile() ?? /\.bs$/i.test(path)) return initDocument(path);
  const schemas = installedSchemas(path);
  const starter = [...new Disk().readFolder(packagePath('templates/init'), /\.yaml$/)];
  const pointed = (text: string): string => text.replace(COPIED_SCHEMAS, () => schemas ?? COPIED_SCHEMAS);
  const files = starter.map(([name, { text }]): [string, string] => [name, pointed(text)]);
  const written = createFiles(path, folderOf(files, schemas));
  if (written.length === 0) throw new FileError(path, 'exists already, with these files. Name another folder.');
  for (const name of written) print(`Wrote ${portablePath(join(path, name))}`);
  const next = commandLine(path === DEFAULT_SOURCE ? ['render'] : ['render', path]);
  print(`Next, run \`${next}\` and open out/index.html.`);
}
