import { dirname, join, relative } from 'node:path';
import { covers } from '../base/source.js';
import type { Finding } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';
import { COPIED_SCHEMAS, definitionsFolder, freePath } from '../render/definitions/folder.js';
import type { UpdatePlan } from '../writers/import/update-definitions.js';
import { readBack } from '../writers/read-back.js';
import { Disk } from './disk.js';
import { FileError, packagePath, portablePath } from './files.js';
import { installedSchemas } from './installation.js';
import { createFiles, replaceTextFiles, uninterrupted } from './write-files.js';

/**
 * Adds a copy of the JSON Schemas, for text editors, unless they are `installed`. optable.yaml is written last, so that a
 * half-written folder is not taken for a valid source.
 */
function folderOf(definitions: Iterable<[name: string, text: string]>, installed?: string): Map<string, string> {
  const schemas = installed ? [] : [...new Disk().readFolder(packagePath('schema'), /\.json$/)];
  const files = [...schemas.map(([name, { text }]) => [`${COPIED_SCHEMAS}/${name}`, text] as const), ...definitions];
  return new Map(files.sort(([a], [b]) => Number(a === 'optable.yaml') - Number(b === 'optable.yaml')));
}

/** Creates a definitions folder with an example, and returns the names of the files written. */
export function initFolder(folder: string): string[] {
  const starter = [...new Disk().readFolder(packagePath('templates/init'), /\.yaml$/)];
  const schemas = installedSchemas(folder);
  const pointed = (text: string): string => text.replace(COPIED_SCHEMAS, () => schemas ?? COPIED_SCHEMAS);
  const files = starter.map(([name, { text }]): [string, string] => [name, pointed(text)]);
  const written = createFiles(folder, folderOf(files, schemas));
  if (written.length === 0) throw new FileError(folder, 'exists already, with these files. Name another folder.');
  return written;
}

interface ImportPlan {
  /** The text of each file, by its path in the folder. */
  readonly files: ReadonlyMap<string, string>;
  readonly tables: number;
  /** The tables' faults, and the parts that were not imported. If one is an error, nothing may be written. */
  readonly findings: readonly Finding[];
}

/** Plans the files that `import` writes to `folder`. `spec` was read from the document at `path`. */
export function planImport(spec: Specification, path: string, folder: string): ImportPlan {
  const schemas = installedSchemas(folder);
  const { files, tables, skipped } = definitionsFolder(spec, portablePath(relative(folder, path)), schemas);
  const inTables = spec.findings.filter((finding) => tables.some(({ span }) => covers(span, finding.span)));
  const failures = readBack([...files].map(([name, text]) => ({ path: portablePath(join(folder, name)), text })));
  return {
    files: folderOf(files, schemas),
    tables: tables.length,
    findings: [...inTables.map((finding): Finding => ({ ...finding, severity: 'warning' })), ...skipped, ...failures],
  };
}

/** Writes the changes of `import --update`, and returns the paths of the files that it created. @throws FileError */
export async function applyUpdate(spec: Specification, { updated, created }: UpdatePlan): Promise<string[]> {
  const folder = dirname(spec.file.path);
  const taken = spec.tables.map(({ span }) => portablePath(relative(folder, span.file.path)));
  const files = new Map<string, string>();
  for (const [op, text] of created) files.set(freePath(op, [...taken, ...files.keys()]), text);
  await uninterrupted(() => createFiles(folder, files, () => replaceTextFiles(updated)));
  return [...files.keys()].map((name) => portablePath(join(folder, name)));
}
