import { readdirSync, realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { SourceFile } from '../base/source.js';
import { accessing, FileError } from './file-error.js';
import { portablePath, readTextFile, statOf } from './files.js';

const MAX_ENTRIES = 100_000;

/** Hidden files, lock files, and the backups that editors and merge tools leave, with or without the extension. */
const IGNORED = /^(node_modules$|[.~#])|~$|\.(bak|backup|orig)(\.\w+)?$|_(BACKUP|BASE|LOCAL|REMOTE)_\d+\.\w+$/;

/** Lists the files at any depth whose names match, in a fixed order. What two links lead to is listed once. */
export function findFiles(root: string, pattern: RegExp): string[] {
  const realPathOf = (path: string): string => accessing(path, 'read', () => realpathSync(path));
  const files: string[] = [];
  const seen = new Set<string>();
  let entryCount = 0;

  const visit = (folder: string, real: string, ancestors: readonly string[]): void => {
    if (ancestors.some((ancestor) => join(ancestor, sep).startsWith(join(real, sep)))) {
      throw new FileError(
        folder,
        'is a symbolic link to a folder that holds it, which makes a cycle. Remove the link.',
      );
    }
    if (seen.has(real)) return;
    seen.add(real);
    const entries = accessing(folder, 'read', () => readdirSync(folder, { withFileTypes: true }));
    entryCount += entries.length;
    if (entryCount > MAX_ENTRIES) {
      throw new FileError(
        root,
        `holds more than the limit of ${MAX_ENTRIES} files. Check that it is the right folder.`,
      );
    }
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (IGNORED.test(entry.name)) continue;
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? statOf(path) : entry;
      // A broken link that is named like a source stays, so that it is reported.
      const wanted = pattern.test(entry.name) && (target?.isFile() ?? true);
      if (!wanted && !target?.isDirectory()) continue;
      const realPath = entry.isSymbolicLink() ? realPathOf(path) : join(real, entry.name);
      if (!wanted) visit(path, realPath, [...ancestors, real]);
      else if (!seen.has(realPath)) files.push(portablePath(path));
      seen.add(realPath);
    }
  };

  visit(root, realPathOf(root), []);
  return files;
}

/** The matching files, by their paths in `folder`. */
export function readFolder(folder: string, pattern: RegExp): Map<string, SourceFile> {
  const files = findFiles(folder, pattern);
  return new Map(files.map((path) => [portablePath(relative(folder, path)), readTextFile(path)]));
}
