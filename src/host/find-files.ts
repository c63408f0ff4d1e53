import { type Dirent, readdirSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { attempt } from '../base/errors.js';
import { accessing, FileError, portablePath, statOf } from './files.js';

const MAX_FILES = 100_000;
const TOO_MANY = `holds more than the limit of ${MAX_FILES} files. Check that it is the right folder.`;

/** Matches the names to skip: hidden files, lock files, and backups such as `a.yaml.orig` or `a.orig.yaml`. */
export const IGNORED = /^(node_modules$|[.~#])|~$|\.(bak|backup|orig)(\.\w+)?$|_(BACKUP|BASE|LOCAL|REMOTE)_\d+\.\w+$/;

/** These folders belong to other tools, so skipping them is not reported. */
const TOOL_FOLDERS = ['node_modules', '.git'];

/** Is called for each hidden or backup file that would otherwise be read, and for each such folder that holds one. */
export type OnSkip = (path: string) => void;

/** Lists a folder in an order that does not depend on the locale. @throws FileError */
export function entriesOf(folder: string): Dirent[] {
  const entries = accessing(folder, 'read', () => readdirSync(folder, { withFileTypes: true }));
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

function holdsMatch(path: string, entry: Dirent, pattern: RegExp): boolean {
  if (!entry.isDirectory()) return pattern.test(entry.name);
  const entries = TOOL_FOLDERS.includes(entry.name) ? [] : attempt(() => entriesOf(path), FileError);
  return (entries ?? []).some((each) => holdsMatch(join(path, each.name), each, pattern));
}

/** Lists the files at any depth whose names match. A file that is reached through several links is listed once. */
export function findFiles(root: string, pattern: RegExp, onSkip?: OnSkip): string[] {
  const seen = new Set<string>();
  let count = 0;

  const visit = (path: string, isFolder: boolean, holders: readonly string[]): string[] => {
    const real = accessing(path, 'read', () => realpathSync.native(path));
    if (holders.some((holder) => join(holder, sep).startsWith(join(real, sep)))) {
      throw new FileError(path, 'is a symbolic link to a folder that holds it, which makes a cycle. Remove the link.');
    }
    if (seen.has(real)) return [];
    seen.add(real);
    if (!isFolder) return [portablePath(path)];
    return entriesOf(path).flatMap((entry) => {
      if (++count > MAX_FILES) throw new FileError(root, TOO_MANY);
      const inner = join(path, entry.name);
      if (IGNORED.test(entry.name)) {
        if (onSkip && holdsMatch(inner, entry, pattern)) onSkip(inner);
        return [];
      }
      const target = entry.isSymbolicLink() ? statOf(inner) : entry;
      if (target?.isDirectory()) return visit(inner, true, [...holders, real]);
      // A broken link whose name matches is visited, so that it is reported as unreadable.
      return pattern.test(entry.name) && (target?.isFile() ?? true) ? visit(inner, false, []) : [];
    });
  };
  return visit(root, true, []);
}
