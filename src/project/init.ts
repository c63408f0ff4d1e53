import { createFiles } from './files.js';
import { readFolder } from './find-files.js';
import { packagePath } from './package-files.js';

/** Starts a definitions folder, with its own copy of the schemas for editors to find. Gives the files' names. */
export function initFolder(folder: string): string[] {
  const starter = [...readFolder(packagePath('templates/init'), /\.yaml$/)];
  const schemas = [...readFolder(packagePath('schema'), /\.json$/)].map(
    ([name, file]) => [`.schema/${name}`, file] as const,
  );
  const files = new Map([...starter, ...schemas].map(([name, { text }]) => [name, text]));
  createFiles(folder, files);
  return [...files.keys()];
}
