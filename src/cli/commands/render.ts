import { setTimeout } from 'node:timers/promises';
import { UsageError } from '../../base/errors.js';
import type { Format, RenderPart } from '../../base/public-data.js';
import { renderChecked } from '../../host/render-source.js';
import { WatchedDisk } from '../../host/watched-disk.js';
import { Workspace } from '../../workspace/workspace.js';
import type { OutputFlags } from '../options.js';
import { checkFirst, reportFailure } from '../problems.js';
import { printNote, withCount } from '../terminal.js';
import { writeOut } from '../write-out.js';

interface Flags extends OutputFlags {
  readonly out: string;
  readonly format?: readonly Format[];
  readonly part?: readonly RenderPart[];
  readonly watch?: boolean;
}

const POLL_MS = 100;

export async function run(source: string, flags: Flags): Promise<void> {
  const { out, format: formats, part: parts, baseline, check, watch } = flags;
  if (out === '') throw new UsageError('--out needs the name of a folder.');
  if (watch && check) throw new UsageError("--watch writes and --check doesn't. Give one of them.");
  const workspace = new Workspace();
  const render = async (disk?: WatchedDisk): Promise<void> => {
    const checked = await checkFirst(source, { baseline, workspace, disk });
    if (checked) await writeOut(out, await renderChecked(checked, { ...flags, formats, parts, disk }), flags);
  };
  if (!watch) return render();
  for (;;) {
    const disk = new WatchedDisk();
    await withCount(() => render(disk)).catch(reportFailure);
    printNote(`Watching ${source} for changes. Press Ctrl-C to stop.`);
    while (!disk.hasChanged()) await setTimeout(POLL_MS);
    // One save may take several steps.
    await setTimeout(POLL_MS);
  }
}
