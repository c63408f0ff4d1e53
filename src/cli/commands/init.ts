import { join } from 'node:path';
import { portablePath, statOf } from '../../host/files.js';
import { DEFAULT_SOURCE } from '../../host/load-source.js';
import { CliCommand } from '../options.js';
import { commandLine, print } from '../terminal.js';

async function startFolder(folder: string): Promise<void> {
  const { initFolder } = await import('../../host/new-folder.js');
  for (const name of initFolder(folder)) print(`Wrote ${portablePath(join(folder, name))}`);
  const next = commandLine(folder === DEFAULT_SOURCE ? ['render'] : ['render', folder]);
  print(`Next, run \`${next}\` and open out/index.html.`);
}

async function run(path: string): Promise<void> {
  const isDocument = statOf(path)?.isFile() ?? /\.bs$/i.test(path);
  return isDocument ? (await import('./init-document.js')).initDocument(path) : startFolder(path);
}

export const init = new CliCommand('init', 'set up the checking of a document, or start a definitions folder')
  .argument('[path]', 'a Bikeshed document to write a baseline and a workflow for, or a folder to make', DEFAULT_SOURCE)
  .examples('optable init index.bs', 'optable init && optable render')
  .action(run);
