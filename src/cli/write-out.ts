import { join } from 'node:path';
import { counted } from '../base/wording.js';
import { portablePath } from '../host/files.js';
import { applyChanges, isStale, planChanges } from '../host/out-folder.js';
import { uninterrupted } from '../host/write-files.js';
import type { OutputFlags } from './options.js';
import { commandWithout, EXIT, print } from './terminal.js';

/** Makes the folder `out` hold `files`, and says what changed. With `check`, it only says what would change. */
export async function writeOut(out: string, files: ReadonlyMap<string, string>, flags: OutputFlags): Promise<void> {
  const { check, force } = flags;
  const changes = planChanges(out, files);
  const stale = changes.filter((change) => isStale(change) && (check || !change.kept));
  if (!check) {
    await uninterrupted(() => applyChanges(out, changes, force));
    for (const { name, foreign, kept, copyOf } of changes) {
      const path = portablePath(join(out, name));
      if (foreign) print(`Replaced ${path}, which was not as optable wrote it.`);
      if (kept) print(`Kept ${path}, which was edited, although it is no longer generated. It is now yours to delete.`);
      if (copyOf) print(`Kept the old ${copyOf} as ${path}. Delete that, unless it holds edits of yours.`);
    }
  }

  const removed = stale.filter(({ state }) => state === 'left over').length;
  const removal = removed > 0 ? `, and removed ${removed}` : '';
  if (stale.length === 0) return print(`${out} is up to date.`);
  if (!check) return print(`Wrote ${counted(stale.length - removed, 'file')} to ${out}${removal}.`);
  process.exitCode = EXIT.findings;
  for (const { name, state } of stale) print(`${portablePath(join(out, name))}: ${state}`);
  print(`${out} is out of date. Run \`${commandWithout('--check')}\` and commit the result.`);
}
