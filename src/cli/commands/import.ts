import { UsageError } from '../../base/errors.js';
import { counted } from '../../base/wording.js';
import { FileError } from '../../host/files.js';
import { loadDocument, loadSource } from '../../host/load-source.js';
import type { Specification } from '../../model/specification.js';
import { CliCommand } from '../options.js';
import { reportLoadFailures, reportRefusal } from '../problems.js';
import { print, printable } from '../terminal.js';

async function updateFolder(document: Specification, out: string): Promise<void> {
  const definitions = await loadSource(out, { steps: false });
  if (definitions.kind !== 'definitions') throw new UsageError('--out must name a definitions folder.');
  if (reportLoadFailures(definitions)) return;
  const { planUpdate } = await import('../../writers/import/update-definitions.js');
  const { applyUpdate } = await import('../../host/new-folder.js');
  const plan = planUpdate(definitions, document);
  if (reportRefusal(plan.findings, out)) return;
  const created = await applyUpdate(definitions, plan);
  for (const { file, keys } of plan.updated) print(printable(`Changed ${file.path}: ${keys.join(', ')}`));
  for (const path of created) print(printable(`Wrote ${path}${definitions.document ? '' : ', which needs `steps`'}`));
  const isChanged = plan.updated.length + created.length > 0;
  print(isChanged ? `Next, run \`optable check ${out}\`.` : `Nothing changed in ${out}.`);
}

async function run(path: string, { out, update }: { out: string; update?: boolean }): Promise<void> {
  if (out === '') throw new UsageError('--out needs the name of a folder.');
  const spec = await loadDocument(path, { steps: false });
  if (reportLoadFailures(spec)) return;
  if (spec.dataTypes.length === 0) {
    throw new FileError(path, 'declares no enum of data types in its WebIDL. Add one, and link to it from the tables.');
  }
  if (update) return updateFolder(spec, out);
  const { planImport } = await import('../../host/new-folder.js');
  const { files, tables, findings } = planImport(spec, path, out);
  if (reportRefusal(findings, out)) return;
  const { createFiles, uninterrupted } = await import('../../host/write-files.js');
  await uninterrupted(() => createFiles(out, files));
  print(`Wrote definitions of ${counted(tables, 'table')} to ${out}. Their steps stay in ${path}.`);
  print(`Next, run \`optable check ${out}\`.`);
}

export const importDocument = new CliCommand(
  'import',
  "turn a Bikeshed document's tables into definitions that take their steps from it",
)
  .argument('<document>', 'the Bikeshed document')
  .requiredOption('--out <dir>', 'the folder to write to; without --update, no file in it is overwritten')
  .option('--update', "carry the document's cells, arguments and operators into the definitions that are there")
  .examples('optable import index.bs --out spec', 'optable import index.bs --out spec --update')
  .action(run);
