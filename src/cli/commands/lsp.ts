import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Option } from 'commander';
import { CliCommand } from '../options.js';

async function run({ baseline }: { baseline?: string }): Promise<void> {
  // By default, V8 lets the garbage of many edits grow to three times what is in use before it collects any.
  setFlagsFromString('--heap-growing-percent=30');
  const { serveOnStdio } = await import('../../lsp/server.js');
  serveOnStdio({ baseline: baseline && resolve(baseline) });
}

export const lsp = new CliCommand('lsp', 'run the language server, which checks in an editor as you type')
  .option('--stdio', 'talk on standard input and output, as it does anyway')
  // Some editors pass this flag. vscode-languageserver reads it from `process.argv` itself.
  .addOption(new Option('--clientProcessId <id>').hideHelp())
  .baselineOption()
  .examples('optable lsp --stdio')
  .action(run);
