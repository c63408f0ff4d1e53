import { COPIED_SCHEMAS } from '../render/definitions/folder.js';
import { Disk } from './disk.js';
import { FileError, packagePath } from './files.js';
import { installedSchemas } from './installation.js';
import { createFiles } from './write-files.js';

/**
 * Adds a copy of the JSON Schemas, for text editors, unless they are `installed`. optable.yaml is written last, so that a
 * half-written folder is not taken for a valid source.
 */
export function folderOf(definitions: Iterable<[name: string, text: string]>, installed?: string): Map<string, string> {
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
