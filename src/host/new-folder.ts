import { dirname, join, relative } from 'node:path';
import { covers } from '../base/source.js';
import type { Finding } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';
import { definitionsFolder, freePath } from '../render/definitions/folder.js';
import type { UpdatePlan } from '../workspace/update-definitions.js';
import { packagePath, portablePath } from './files.js';
import { readFolder } from './find-files.js';
import { createFiles, replaceTextFile, uninterrupted } from './write-files.js';

/** A folder's own copy of the schemas, for editors to find. */
function schemaFiles(): [name: string, text: string][] {
  return [...readFolder(packagePath('schema'), /\.json$/)].map(([name, { text }]) => [`.schema/${name}`, text]);
}

/** Starts a definitions folder. Gives the files' names. */
export function initFolder(folder: string): string[] {
  const starter = [...readFolder(packagePath('templates/init'), /\.yaml$/)];
  const files = new Map([...starter.map(([name, { text }]) => [name, text] as const), ...schemaFiles()]);
  createFiles(folder, files);
  return [...files.keys()];
}

interface ImportPlan {
  /** By path in the folder. */
  readonly files: ReadonlyMap<string, string>;
  readonly tables: number;
  /** What is wrong inside the imported tables, and what was left out. */
  readonly findings: readonly Finding[];
}

/** `spec` was read from the document at `path`. */
export function planImport(spec: Specification, path: string, folder: string): ImportPlan {
  const { files, tables, skipped } = definitionsFolder(spec, portablePath(relative(folder, path)));
  const inTables = spec.findings.filter((finding) => tables.some(({ span }) => covers(span, finding.span)));
  return {
    files: new Map([...files, ...schemaFiles()]),
    tables: tables.length,
    findings: [...inTables.map((finding): Finding => ({ ...finding, severity: 'warning' })), ...skipped],
  };
}

/** Gives the paths of the new files. @throws FileError */
export async function applyUpdate(
  { file, tables }: Specification,
  { updated, created }: UpdatePlan,
): Promise<string[]> {
  const folder = dirname(file.path);
  const taken = tables.map(({ span }) => portablePath(relative(folder, span.file.path)));
  const files = new Map<string, string>();
  for (const [op, text] of created) files.set(freePath(op, [...taken, ...files.keys()]), text);
  await uninterrupted(() => {
    createFiles(folder, files);
    for (const each of updated) replaceTextFile(each.file, each.text);
  });
  return [...files.keys()].map((name) => portablePath(join(folder, name)));
}
