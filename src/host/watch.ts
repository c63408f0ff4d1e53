import type { Stats } from 'node:fs';
import { basename, resolve } from 'node:path';
import { watch } from 'chokidar';
import { statOf } from './files.js';
import { IGNORED } from './find-files.js';
import { linkedDocumentPath, loadSource } from './load-source.js';

const POLL_MS = 100;
const SOURCE_FILES = /\.(ya?ml|hbs)$/i;

/** Starts to watch. `changed` settles once a change has come and the save, which may take several steps, has ended. */
async function watchOnce(paths: readonly string[]): Promise<{ changed: Promise<void> }> {
  const ignored = (path: string, stats?: Stats): boolean => {
    if (!stats || paths.some((named) => named.startsWith(resolve(path)))) return false;
    return IGNORED.test(basename(path)) || (stats.isFile() && !SOURCE_FILES.test(path));
  };
  // A system's own watches lose a folder that is replaced, and most network drives.
  const watcher = watch([...paths], { ignored, ignoreInitial: true, usePolling: true, interval: POLL_MS });
  // The next run reports what can't be read.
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

async function documentOf(source: string): Promise<string | undefined> {
  if (!statOf(source)?.isDirectory()) return undefined;
  return linkedDocumentPath(source, await loadSource(source, { ops: [], steps: false }));
}

/** Calls `run` now and after each change to the source, its document or the other paths. */
export async function watchSource(
  source: string,
  others: readonly (string | undefined)[],
  run: () => Promise<void>,
): Promise<never> {
  for (;;) {
    const paths = [source, await documentOf(source).catch(() => undefined), ...others];
    const { changed } = await watchOnce(paths.flatMap((path) => (path === undefined ? [] : resolve(path))));
    await run();
    await changed;
  }
}
