import type { Stats } from 'node:fs';
import { basename, resolve } from 'node:path';
import { watch } from 'chokidar';
import { Includes } from './disk.js';
import { readTextFile, statOf } from './files.js';
import { IGNORED } from './find-files.js';
import { linkedDocumentPath, loadSource } from './load-source.js';

const POLL_MS = 100;
const SOURCE_FILES = /\.(ya?ml|hbs)$/i;

/** Starts watching. `changed` resolves after a change and a short quiet period, as one save may cause several events. */
async function watchOnce(paths: readonly string[]): Promise<{ changed: Promise<void> }> {
  const ignored = (path: string, stats?: Stats): boolean => {
    if (!stats || paths.some((named) => named.startsWith(resolve(path)))) return false;
    return IGNORED.test(basename(path)) || (stats.isFile() && !SOURCE_FILES.test(path));
  };
  // Polling is used because native file watchers miss a folder that is replaced, and don't work on most network drives.
  const watcher = watch([...paths], { ignored, ignoreInitial: true, usePolling: true, interval: POLL_MS });
  // Watch errors are ignored, because the next run reports any file that can't be read.
  watcher.on('error', () => {});
  const changed = new Promise<void>((done) => {
    let quiet: NodeJS.Timeout | undefined;
    watcher.on('all', (event) => {
      if (event === 'addDir') return;
      clearTimeout(quiet);
      quiet = setTimeout(() => watcher.close().then(done), POLL_MS);
    });
  });
  await new Promise<void>((ready) => watcher.once('ready', ready));
  return { changed };
}

/** Returns the paths of the source's document and of the files that the document includes. */
async function documentFiles(source: string): Promise<string[]> {
  const isFolder = statOf(source)?.isDirectory();
  const document = isFolder ? linkedDocumentPath(source, await loadSource(source, { ops: [], steps: false })) : source;
  if (document === undefined) return [];
  const includes = new Includes(document);
  const { expand } = await import('../read/bikeshed/markup/expand.js');
  if (statOf(document)?.isFile()) expand(readTextFile(document), includes.read);
  return [document, ...includes.files.keys()];
}

/** Calls `run` now and after each change to the source, its document's files or the other paths. */
export async function watchSource(
  source: string,
  others: readonly (string | undefined)[],
  run: () => Promise<void>,
): Promise<never> {
  for (;;) {
    const paths = [source, ...(await documentFiles(source).catch(() => [])), ...others];
    const { changed } = await watchOnce(paths.flatMap((path) => (path === undefined ? [] : resolve(path))));
    await run();
    await changed;
  }
}
