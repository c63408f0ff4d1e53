import { counted } from '../../base/wording.js';
import { includeReader } from '../../host/disk.js';
import { readTextFile } from '../../host/files.js';
import { loadTemplates } from '../../host/load-templates.js';
import { uninterrupted, writeFiles } from '../../host/write-files.js';
import { planSync } from '../../writers/sync/sync.js';
import type { OutputFlags } from '../options.js';
import { checkFirst, reportRefusal } from '../problems.js';
import { commandLine, commandWithout, failWith, print, printable, printFile, printNote } from '../terminal.js';

type Flags = OutputFlags & { readonly spec: string };

export async function run(path: string, { spec, templates, baseline, check, force }: Flags): Promise<void> {
  // This reports a wrong path before the slow check. The file is read again afterwards, to keep edits made meanwhile.
  readTextFile(path);
  const checked = await checkFirst(spec, { baseline });
  if (!checked) return;
  const options = { readInclude: includeReader(path), force };
  const plan = planSync(checked.spec, readTextFile(path), loadTemplates(templates), options);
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
    await uninterrupted(() => writeFiles(edits));
    const paths = printable(edits.map((edit) => edit.file.path).join(', '));
    print(`Changed ${changed.length} of ${counted(matched, 'table')} in ${paths}: ${ids}.`);
  }
}
