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

async function renderOnce(source: string, flags: Flags, workspace?: Workspace, disk?: WatchedDisk): Promise<void> {
  const { out, format, templates, baseline, force } = flags;
  const checked = await checkFirst(source, { baseline, workspace, disk });
  if (!checked) return;
  const files = await renderChecked(checked, { formats: format, parts: flags.part, templates, force, disk });
  await writeOut(out, files, flags);
}

export async function run(source: string, flags: Flags): Promise<void> {
  if (flags.out === '') throw new UsageError('--out needs the name of a folder.');
  if (!flags.watch) return renderOnce(source, flags);
  if (flags.check) throw new UsageError("--watch writes and --check doesn't. Give one of them.");
  const workspace = new Workspace();
  for (;;) {
    const disk = new WatchedDisk();
    await withCount(() => renderOnce(source, flags, workspace, disk)).catch(reportFailure);
    printNote(`Watching ${source} for changes. Press Ctrl-C to stop.`);
    await disk.changed();
  }
}
