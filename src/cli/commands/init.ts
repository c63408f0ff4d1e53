import { join } from 'node:path';
import { portablePath } from '../../host/files.js';
import { DEFAULT_SOURCE } from '../../host/load-source.js';
import { CliCommand } from '../options.js';
import { commandLine, print } from '../terminal.js';

async function run(folder: string): Promise<void> {
  const { initFolder } = await import('../../host/new-folder.js');
  for (const name of initFolder(folder)) print(`Wrote ${portablePath(join(folder, name))}`);
  const next = commandLine(folder === DEFAULT_SOURCE ? ['render'] : ['render', folder]);
  print(`Next, run \`${next}\` and open out/index.html.`);
}

export const init = new CliCommand('init', 'start a definitions folder with one example operator')
  .argument('[dir]', 'the folder to make', DEFAULT_SOURCE)
  .examples('optable init && optable render')
  .action(run);
