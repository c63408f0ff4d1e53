import { type Command, Option } from 'commander';
import { loadSource } from '../../host/load-source.js';
import { examples } from '../options.js';
import { reportLoadFailures } from '../problems.js';
import { DIFF_FORMATS } from '../reporters/diff.js';
import { print } from '../terminal.js';

async function diff(
  oldPath: string,
  newPath: string,
  { format }: { format: keyof typeof DIFF_FORMATS },
): Promise<void> {
  const old = await loadSource(oldPath, { steps: false });
  const now = await loadSource(newPath, { steps: false });
  // A table that failed to load would pass for one that was removed.
  if ([old, now].map(reportLoadFailures).includes(true)) return;
  const { diffSources } = await import('../../workspace/diff.js');
  print(DIFF_FORMATS[format](diffSources(old, now)));
}

export function addDiff(program: Command): void {
  program
    .command('diff')
    .description('say which cells changed between two sources, and whether each change widens or narrows')
    .argument('<old>', 'a definitions folder or a Bikeshed document')
    .argument('<new>', 'the same, of either kind')
    .addOption(
      new Option('--format <name>', 'how to print the changes').choices(Object.keys(DIFF_FORMATS)).default('text'),
    )
    .addHelpText('after', examples('optable diff index.bs spec', 'optable diff old.bs index.bs --format markdown'))
    .action(diff);
}
