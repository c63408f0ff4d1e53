import { join } from 'node:path';
import { counted } from '../base/wording.js';
import { portablePath } from '../host/files.js';
import { applyChanges, type Change, isStale, planChanges } from '../host/out-folder.js';
import { uninterrupted } from '../host/write-files.js';
import { commandWithout, EXIT, print } from './terminal.js';

function reportStale(out: string, stale: readonly Change[]): void {
  process.exitCode = EXIT.findings;
  for (const { name, state } of stale) print(`${portablePath(join(out, name))}: ${state}`);
  print(`${out} is out of date. Run \`${commandWithout('--check')}\` and commit the result.`);
}

/** Makes the folder `out` hold `files`, and says what changed. With `check`, it only says what would change. */
export async function writeOut(
  out: string,
  files: ReadonlyMap<string, string>,
  { check, force }: { readonly check?: boolean; readonly force?: boolean },
): Promise<void> {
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
  if (stale.length === 0) print(`${out} is up to date.`);
  else if (check) reportStale(out, stale);
  else print(`Wrote ${counted(stale.length - removed, 'file')} to ${out}${removal}.`);
}
