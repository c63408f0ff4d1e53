import { UsageError } from '../../base/errors.js';
import { counted } from '../../base/wording.js';
import { failsRun, leavesOpen } from '../../findings/finding.js';
import { applyBaseline } from '../../host/apply-baseline.js';
import { checkSource } from '../../host/check-source.js';
import { realPath } from '../../host/disk.js';
import { statOf } from '../../host/files.js';
import { foldersUp, localPath, packSelf, publicOrigin } from '../../host/installation.js';
import { CONFIG_NAME, DEFAULT_SOURCE, linkedDocumentPath, loadSource } from '../../host/load-source.js';
import { loadTemplates } from '../../host/load-templates.js';
import { createFiles, uninterrupted } from '../../host/write-files.js';
import { createEngine } from '../../render/engine.js';
import { reportLoadFailures } from '../problems.js';
import { commandLine, print, printable, shellWord, withProgress } from '../terminal.js';

const BASELINE = 'baseline.json';
const WORKFLOW = '.github/workflows/optable.yml';
const TARBALL = '.github/optable.tgz';

/** Gives the document that the definitions in the default folder take their steps from, if there is one. */
async function importedDocument(): Promise<string | undefined> {
  if (!statOf(`${DEFAULT_SOURCE}/${CONFIG_NAME}`)) return undefined;
  return linkedDocumentPath(DEFAULT_SOURCE, await loadSource(DEFAULT_SOURCE, { steps: false }));
}

/** GitHub expands `${{` even inside quotes, and a line break would end the command. */
function inWorkflow(word: string): string {
  if (word.includes('${{') || printable(word) !== word)
    throw new UsageError(`A workflow can't name ${word}. Rename it.`);
  return shellWord(word.replace(/^-/, './-'));
}

/** Writes a baseline and a GitHub workflow for a document, and says what to do next. */
export async function initDocument(path: string): Promise<void> {
  const document = localPath(path);
  const root = foldersUp('.').find((folder) => statOf(`${folder}/.git`)) ?? '.';
  if (document === undefined || localPath(root) !== '') {
    throw new UsageError(`Run this at the root of the repository that holds ${path}, as GitHub runs workflows there.`);
  }
  const imported = await importedDocument();
  const isImported = imported !== undefined && realPath(imported) === realPath(document);
  const source = isImported ? DEFAULT_SOURCE : document;
  const { spec, report } = await withProgress((onProgress) => checkSource(source, { onProgress }));
  if (reportLoadFailures(spec)) return print('Nothing was written. Correct the errors above first.');

  const found = publicOrigin();
  const origin = found ?? `./${TARBALL}`;
  const view = { document: inWorkflow(document), origin: inWorkflow(origin), mayImport: isImported || !imported };
  const files = new Map<string, string | Buffer>([
    [WORKFLOW, createEngine(loadTemplates(), 'workflow')('github', view)],
  ]);
  if (!found) files.set(TARBALL, packSelf());
  // A baseline that exists is the editor's own choice of what to excuse, so it is not updated.
  const updateBaseline = !statOf(BASELINE);
  await uninterrupted(() => {
    let left = 0;
    const written = createFiles('.', files, () => {
      const { findings } = applyBaseline(spec, report, BASELINE, { updateBaseline });
      left = findings.filter((finding) => failsRun(finding) || leavesOpen(finding)).length;
    });
    for (const name of written) print(`Wrote ${name}`);
    const today = counted(report.findings.length, 'finding');
    if (updateBaseline) print(`Wrote ${BASELINE}, which excuses today's ${today}, so that only new ones fail.`);
    else
      print(`Kept ${BASELINE}${left > 0 ? `. The workflow fails on ${counted(left, 'finding')} that it lacks` : ''}.`);
  });
  const isFile = origin.startsWith('./');
  if (!found) print(`${TARBALL} is a copy of this optable, which did not come from a public URL or from this folder.`);
  if (!isFile) print(`The workflow installs optable from ${origin}, which must be public.`);
  const next = [
    ['Commit', `git add --force ${[BASELINE, WORKFLOW, ...(isFile ? [origin] : [])].map(shellWord).join(' ')}`],
    ['Read the findings', commandLine(['check', source])],
    ['Excuse those that you leave', commandLine(['check', source, '--baseline', BASELINE, '--update-baseline'])],
    ...(isImported ? [['Update the tables', commandLine(['sync', document, '--baseline', BASELINE])]] : []),
  ];
  print(['Next:', ...next.map(([what, command]) => `${what}: ${command}`)].join('\n  '));
}
