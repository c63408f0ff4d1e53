import { counted } from '../../base/wording.js';
import { includeReader } from '../../host/disk.js';
import { readTextFile } from '../../host/files.js';
import { CliCommand } from '../options.js';
import { checkFirst, reportRefusal } from '../problems.js';
import { commandLine, commandWithout, failWith, print, printable, printFile, printNote } from '../terminal.js';

interface Flags {
  readonly spec: string;
  readonly templates?: string;
  readonly baseline?: string;
  readonly check?: boolean;
  readonly force?: boolean;
}

async function run(path: string, { spec, templates, baseline, check, force }: Flags): Promise<void> {
  // This read reports a wrong path before the slow check. The file is read again afterwards, so that edits made
  // meanwhile are kept.
  readTextFile(path);
  const checked = await checkFirst(spec, { baseline });
  if (!checked) return;
  const { planSync } = await import('../../writers/sync/sync.js');
  const { loadTemplates } = await import('../../host/load-templates.js');
  const plan = planSync(checked.spec, readTextFile(path), loadTemplates(templates), includeReader(path), force);
  const { findings, changed, matched, edits } = plan;
  if (reportRefusal(findings, path)) return;

  const ids = printable(changed.join(', '));
  if (changed.length === 0) {
    (check ? printNote : print)(`${path} is up to date, with ${counted(matched, 'table')} from ${spec}.`);
  } else if (check) {
    printFile(edits.map((edit) => edit.diff()).join(''));
    failWith(`${path} differs from ${spec} in ${ids}.`);
    printNote(`If ${spec} is right, run \`${commandWithout('--check')}\` and commit the result.`);
    printNote(`If the document is, run \`${commandLine(['import', path, '--out', spec, '--update'])}\`.`);
  } else {
    const { replaceTextFiles, uninterrupted } = await import('../../host/write-files.js');
    await uninterrupted(() => replaceTextFiles(edits));
    const paths = printable(edits.map((edit) => edit.file.path).join(', '));
    print(`Changed ${changed.length} of ${counted(matched, 'table')} in ${paths}: ${ids}.`);
  }
}

export const sync = new CliCommand('sync', "check, then replace a Bikeshed document's tables in place")
  .argument('<document>', 'the Bikeshed document')
  .specOption()
  .option('--check', 'write nothing, print a unified diff, and fail if a table is out of date')
  .option('--force', "also remove a person's text that the new table has no place for")
  .templatesOption()
  .baselineOption()
  .examples('optable sync index.bs', 'optable sync index.bs --spec operators --check')
  .action(run);
