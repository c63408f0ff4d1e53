import { InvalidArgumentError } from 'commander';
import { UsageError } from '../../base/errors.js';
import { FORMATS, type Format, PARTS, type RenderPart } from '../../base/public-data.js';
import type { Disk } from '../../host/disk.js';
import { WatchedDisk } from '../../host/watched-disk.js';
import { Workspace } from '../../workspace/workspace.js';
import { CliCommand, collect } from '../options.js';
import { checkFirst, reportFailure } from '../problems.js';
import { printNote, withCount } from '../terminal.js';

interface Flags {
  readonly out: string;
  readonly format?: readonly Format[];
  readonly part?: readonly RenderPart[];
  readonly templates?: string;
  readonly baseline?: string;
  readonly check?: boolean;
  readonly force?: boolean;
  readonly watch?: boolean;
}

/** Gathers the values of a repeated option, each of which must be one of `choices`. */
function collectOf<Name extends string>(choices: readonly Name[]): (name: string, earlier?: readonly Name[]) => Name[] {
  return (name, earlier) => {
    const choice = choices.find((candidate) => candidate === name);
    if (choice) return collect(choice, earlier);
    throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
  };
}

async function renderOnce(source: string, flags: Flags, workspace?: Workspace, disk?: Disk): Promise<void> {
  const { out, format, templates, baseline, force } = flags;
  const checked = await checkFirst(source, { baseline, workspace, disk });
  if (!checked) return;
  const { renderChecked } = await import('../../host/render-source.js');
  const { writeOut } = await import('../write-out.js');
  await writeOut(out, renderChecked(checked, { formats: format, parts: flags.part, templates, force, disk }), flags);
}

async function run(source: string, flags: Flags): Promise<void> {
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

export const render = new CliCommand('render', 'check, then write the tables and the operator reference')
  .sourceArgument()
  .option('--out <dir>', 'the folder to write to', 'out')
  .option('--format <name>', `${FORMATS.join(', ')}; may be repeated (default: html and json)`, collectOf(FORMATS))
  .option('--part <name>', `${PARTS.join(', ')}; may be repeated (default: table)`, collectOf(PARTS))
  .templatesOption()
  .option('--check', 'write nothing, and fail if the output is out of date')
  .option('--force', 'also replace files that a person wrote or edited, and write cells that do not read back')
  .option('--watch', 'render again after each change')
  .baselineOption()
  .examples('optable render', 'optable render spec --format markdown --out docs/operators --check')
  .action(run);
