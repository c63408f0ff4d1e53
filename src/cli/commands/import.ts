import type { Command } from 'commander';
import { UsageError } from '../../base/errors.js';
import { counted } from '../../base/wording.js';
import { FileError } from '../../host/file-error.js';
import { loadDocument } from '../../host/load-source.js';
import { examples } from '../options.js';
import { printFindings, reportLoadFailures } from '../problems.js';
import { print } from '../terminal.js';

async function importDocument(path: string, { out }: { out: string }): Promise<void> {
  if (out === '') throw new UsageError('--out needs the name of a folder.');
  const spec = await loadDocument(path, { steps: false });
  if (reportLoadFailures(spec)) return;
  if (spec.dataTypes.length === 0) {
    throw new FileError(path, 'declares no enum of data types in its WebIDL. Add one, and link to it from the tables.');
  }
  const { planImport } = await import('../../host/new-folder.js');
  const { files, tables, findings } = planImport(spec, path, out);
  const { createFiles, uninterrupted } = await import('../../host/write-files.js');
  await uninterrupted(() => createFiles(out, files));
  printFindings(findings);
  print(`Wrote definitions of ${counted(tables, 'table')} to ${out}. Their steps stay in ${path}.`);
  print(`Next, run \`optable check ${out}\`.`);
}

export function addImport(program: Command): void {
  program
    .command('import')
    .description("turn a Bikeshed document's tables into definitions that take their steps from it")
    .argument('<document>', 'the Bikeshed document')
    .requiredOption('--out <dir>', 'the folder to write to; no file in it is overwritten')
    .addHelpText('after', examples('optable import index.bs --out spec'))
    .action(importDocument);
}
