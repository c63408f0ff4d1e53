import { createFiles } from './files.js';
import { readFolder } from './find-files.js';
import { packagePath } from './package-files.js';

/** A folder's own copy of the schemas, for editors to find. */
export function schemaFiles(): [name: string, text: string][] {
  return [...readFolder(packagePath('schema'), /\.json$/)].map(([name, { text }]) => [`.schema/${name}`, text]);
}

/** Starts a definitions folder. Gives the files' names. */
export function initFolder(folder: string): string[] {
  const starter = [...readFolder(packagePath('templates/init'), /\.yaml$/)];
  const files = new Map([...starter.map(([name, { text }]) => [name, text] as const), ...schemaFiles()]);
  createFiles(folder, files);
  return [...files.keys()];
}
