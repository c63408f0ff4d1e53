import { join } from 'node:path';
import type { Command } from 'commander';
import { portablePath } from '../../host/files.js';
import { DEFAULT_SOURCE } from '../../host/load-source.js';
import { examples } from '../options.js';
import { commandLine, print } from '../terminal.js';

async function init(folder: string): Promise<void> {
  const { initFolder } = await import('../../host/new-folder.js');
  for (const name of initFolder(folder)) print(`Wrote ${portablePath(join(folder, name))}`);
  const next = commandLine(folder === DEFAULT_SOURCE ? ['render'] : ['render', folder]);
  print(`Next, run \`${next}\` and open out/index.html.`);
}

export function addInit(program: Command): void {
  program
    .command('init')
    .description('start a definitions folder with one example operator')
    .argument('[dir]', 'the folder to make', DEFAULT_SOURCE)
    .addHelpText('after', examples('optable init && optable render'))
    .action(init);
}
