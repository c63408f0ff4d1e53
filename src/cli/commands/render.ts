import { join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { UsageError } from '../../base/errors.js';
import { FORMATS, type Format } from '../../base/public-data.js';
import { counted } from '../../base/wording.js';
import { portablePath } from '../../host/files.js';
import type { Change } from '../../host/out-folder.js';
import { Workspace } from '../../workspace/workspace.js';
import { CliCommand, collect } from '../options.js';
import { checkFirst, reportFailure } from '../problems.js';
import { commandWithout, EXIT, print, printNote } from '../terminal.js';

interface Flags {
  readonly out: string;
  readonly format?: readonly Format[];
  readonly templates?: string;
  readonly baseline?: string;
  readonly check?: boolean;
  readonly force?: boolean;
  readonly watch?: boolean;
}

function collectFormat(name: string, earlier?: readonly Format[]): Format[] {
  const format = FORMATS.find((candidate) => candidate === name);
  if (format) return collect(format, earlier);
  throw new InvalidArgumentError(`Allowed choices are ${FORMATS.join(', ')}.`);
}

function reportStale(out: string, stale: readonly Change[]): void {
  process.exitCode = EXIT.findings;
  for (const { name, state } of stale) print(`${portablePath(join(out, name))}: ${state}`);
  print(`${out} is out of date. Run \`${commandWithout('--check')}\` and commit the result.`);
}

async function renderOnce(source: string, flags: Flags, workspace?: Workspace): Promise<void> {
  const { out, format, templates, baseline, check, force } = flags;
  const checked = await checkFirst(source, { baseline, workspace });
  if (!checked) return;
  const { renderChecked } = await import('../../host/render-source.js');
  const { applyChanges, isStale, planChanges } = await import('../../host/out-folder.js');
  const { uninterrupted } = await import('../../host/write-files.js');
  const changes = planChanges(out, renderChecked(checked, { formats: format, templates, force }));
  const stale = changes.filter((change) => isStale(change) && (check || !change.kept));
  if (!check) {
    await uninterrupted(() => applyChanges(out, changes, force));
    for (const { name, foreign, kept, copyOf } of changes) {
      const path = portablePath(join(out, name));
      if (foreign) print(`Replaced ${path}, which was not as optable wrote it.`);
      if (kept) print(`Kept ${path}, which was edited, although its table is gone. It is now yours to delete.`);
      if (copyOf) print(`Kept the old ${copyOf} as ${path}. Delete that, unless it holds edits of yours.`);
    }
  }

  const removed = stale.filter(({ state }) => state === 'left over').length;
  const removal = removed > 0 ? `, and removed ${removed}` : '';
  if (stale.length === 0) print(`${out} is up to date.`);
  else if (check) reportStale(out, stale);
  else print(`Wrote ${counted(stale.length - removed, 'file')} to ${out}${removal}.`);
}

async function run(source: string, flags: Flags): Promise<void> {
  if (flags.out === '') throw new UsageError('--out needs the name of a folder.');
  if (!flags.watch) return renderOnce(source, flags);
  if (flags.check) throw new UsageError("--watch writes and --check doesn't. Give one of them.");
  const { watchSource } = await import('../../host/watch.js');
  const workspace = new Workspace();
  await watchSource(source, [flags.templates, flags.baseline], async () => {
    await renderOnce(source, flags, workspace).catch(reportFailure);
    printNote(`Watching ${source} for changes. Press Ctrl-C to stop.`);
  });
}

export const render = new CliCommand('render', 'check, then write the tables and the operator reference')
  .sourceArgument()
  .option('--out <dir>', 'the folder to write to', 'out')
  .option('--format <name>', `${FORMATS.join(', ')}; may be repeated (default: html and json)`, collectFormat)
  .templatesOption()
  .option('--check', 'write nothing, and fail if the output is out of date')
  .option('--force', 'also replace files that a person wrote or edited, and write cells that do not read back')
  .option('--watch', 'render again after each change')
  .baselineOption()
  .examples('optable render', 'optable render spec --format markdown --out docs/operators --check')
  .action(run);
