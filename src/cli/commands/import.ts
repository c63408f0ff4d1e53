import { dirname, join, relative } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { covers } from '../../base/source.js';
import { counted } from '../../base/wording.js';
import { FileError, portablePath } from '../../host/files.js';
import { folderOf, installedSchemas } from '../../host/installation.js';
import { loadDocument, loadSource } from '../../host/load-source.js';
import { createFiles, uninterrupted, writeFiles } from '../../host/write-files.js';
import type { Specification } from '../../model/specification.js';
import { definitionsFolder, freePath } from '../../render/definitions/folder.js';
import { planUpdate } from '../../writers/import/update-definitions.js';
import { asWarning, readBack } from '../../writers/read-back.js';
import { reportLoadFailures, reportRefusal } from '../problems.js';
import { print, printable } from '../terminal.js';

async function updateFolder(document: Specification, out: string): Promise<void> {
  const definitions = await loadSource(out, { steps: false });
  if (definitions.kind !== 'definitions') throw new UsageError('--out must name a definitions folder.');
  if (reportLoadFailures(definitions)) return;
  const { findings, updated, created } = planUpdate(definitions, document);
  if (reportRefusal(findings, out)) return;
  const folder = dirname(definitions.file.path);
  const taken = definitions.tables.map(({ span }) => portablePath(relative(folder, span.file.path)));
  const files = new Map<string, string>();
  for (const [op, text] of created) files.set(freePath(op, [...taken, ...files.keys()]), text);
  await uninterrupted(() => createFiles(folder, files, () => writeFiles(updated)));
  for (const { file, keys } of updated) print(printable(`Changed ${file.path}: ${keys.join(', ')}`));
  const todo = definitions.document ? '' : ', which needs `steps`';
  for (const name of files.keys()) print(printable(`Wrote ${portablePath(join(folder, name))}${todo}`));
  const isChanged = updated.length + files.size > 0;
  print(isChanged ? `Next, run \`optable check ${out}\`.` : `Nothing changed in ${out}.`);
}

export async function run(path: string, { out, update }: { out: string; update?: boolean }): Promise<void> {
  if (out === '') throw new UsageError('--out needs the name of a folder.');
  const spec = await loadDocument(path, { steps: false });
  if (reportLoadFailures(spec)) return;
  if (spec.dataTypes.length === 0) {
    throw new FileError(path, 'declares no enum of data types in its WebIDL. Add one, and link to it from the tables.');
  }
  if (update) return updateFolder(spec, out);

  const schemas = installedSchemas(out);
  const { files, tables, skipped } = definitionsFolder(spec, portablePath(relative(out, path)), schemas);
  const inTables = spec.findings.filter((finding) => tables.some(({ span }) => covers(span, finding.span)));
  const written = [...files].map(([name, text]) => ({ path: portablePath(join(out, name)), text }));
  if (reportRefusal([...inTables.map(asWarning), ...skipped, ...readBack(written)], out)) return;
  await uninterrupted(() => createFiles(out, folderOf(files, schemas)));
  print(`Wrote definitions of ${counted(tables.length, 'table')} to ${out}. Their steps stay in ${path}.`);
  print(`Next, run \`optable check ${out}\`.`);
}
