import { realpathSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { fdir } from 'fdir';
import { accessing, FileError, portablePath, statOf } from './files.js';

const MAX_FILES = 100_000;

/** Matches the names to skip: hidden files, lock files, and backups such as `a.yaml.orig` or `a.orig.yaml`. */
export const IGNORED = /^(node_modules$|[.~#])|~$|\.(bak|backup|orig)(\.\w+)?$|_(BACKUP|BASE|LOCAL|REMOTE)_\d+\.\w+$/;

const realPathOf = (path: string): string => accessing(path, 'read', () => realpathSync.native(path));

/** Sorts paths so that the files of each folder stay together. The order does not depend on the locale. */
export function inFileOrder(paths: readonly string[]): string[] {
  const sortKey = (path: string): string => portablePath(path).replaceAll('/', '\0');
  return paths.toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}

/** Is called for each hidden or backup file that would otherwise be read, and for each such folder that holds one. */
export type OnSkip = (path: string) => void;

/** These folders belong to other tools, so skipping them is not reported. */
const TOOL_FOLDERS = ['node_modules', '.git'];

function holdsMatch(folder: string, pattern: RegExp): boolean {
  const crawler = new fdir().withMaxFiles(1).exclude((name) => TOOL_FOLDERS.includes(name));
  crawler.filter((path) => pattern.test(path));
  return crawler.crawl(folder).sync().length > 0;
}

/** Lists the files and symbolic links at any depth, without following the links. */
function crawl(folder: string, pattern: RegExp, onSkip?: OnSkip): string[] {
  const crawler = new fdir()
    .withBasePath()
    .withErrors()
    .withMaxFiles(MAX_FILES)
    .exclude((name, path) => {
      if (onSkip && IGNORED.test(name) && !TOOL_FOLDERS.includes(name) && holdsMatch(path, pattern)) onSkip(join(path));
      return IGNORED.test(name);
    });
  const paths = accessing(folder, 'read', () => crawler.crawl(folder).sync());
  if (paths.length > MAX_FILES) {
    throw new FileError(folder, `holds more than the limit of ${MAX_FILES} files. Check that it is the right folder.`);
  }
  return inFileOrder(paths.map((path) => join(path)));
}

/**
 * Lists the files at any depth whose names match. A file that is reached through several links is listed once. Links
 * are followed here and not by the crawler, which would either fail on the broken links that editors leave as locks, or
 * silently skip an unreadable folder.
 */
export function findFiles(root: string, pattern: RegExp, onSkip?: OnSkip): string[] {
  const files: string[] = [];
  const seen = new Set<string>();

  const visit = (folder: string, holders: readonly string[]): void => {
    for (const path of crawl(folder, pattern, onSkip)) {
      if (IGNORED.test(basename(path))) {
        if (pattern.test(basename(path))) onSkip?.(path);
        continue;
      }
      const stats = statOf(path);
      // A broken link whose name matches counts as wanted, so that it is reported as unreadable.
      const wanted = pattern.test(basename(path)) && (stats?.isFile() ?? true);
      if (!wanted && !stats?.isDirectory()) continue;
      const real = realPathOf(path);
      const chain = wanted ? [] : [...holders, realPathOf(dirname(path))];
      if (chain.some((holder) => join(holder, sep).startsWith(join(real, sep)))) {
        const problem = 'is a symbolic link to a folder that holds it, which makes a cycle. Remove the link.';
        throw new FileError(path, problem);
      }
      if (seen.has(real)) continue;
      seen.add(real);
      if (wanted) files.push(portablePath(path));
      else visit(path, chain);
    }
  };

  visit(root, []);
  return files;
}
