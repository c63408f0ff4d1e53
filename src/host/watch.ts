import { setTimeout } from 'node:timers/promises';
import { statOf } from './files.js';
import { findFiles } from './find-files.js';
import { linkedDocumentPath, loadSource } from './load-source.js';

const POLL_MS = 100;
const SOURCE_FILES = /\.(ya?ml|hbs)$/i;

/** Changes whenever the file does, or the sources under the folder do. */
function stampOf(path: string): string {
  try {
    const files = statOf(path)?.isDirectory() ? findFiles(path, SOURCE_FILES) : [path];
    const stamps = files.map((file) => {
      const stats = statOf(file);
      return [file, stats?.ino, stats?.size, stats?.ctimeMs];
    });
    return stamps.join('\n');
  } catch (error) {
    // The next run reports it.
    return String(error);
  }
}

async function documentOf(source: string): Promise<string | undefined> {
  if (!statOf(source)?.isDirectory()) return undefined;
  return linkedDocumentPath(source, await loadSource(source, { ops: [], steps: false }));
}

/**
 * Calls `run` now and after each change to the source, its document or the other paths. It polls, because a system's
 * own watches lose a file that is saved by renaming, a folder that is replaced, and most network drives.
 */
export async function watchSource(
  source: string,
  others: readonly (string | undefined)[],
  run: () => Promise<void>,
): Promise<never> {
  for (;;) {
    const paths = [source, await documentOf(source).catch(() => undefined), ...others];
    const stamp = (): string => paths.map((path) => path && stampOf(path)).join('\n');
    const before = stamp();
    await run();
    // Waits for a change, and then for a save of several steps to end.
    for (let last = before, now = before; now === before || now !== last; ) {
      await setTimeout(POLL_MS);
      [last, now] = [now, stamp()];
    }
  }
}
