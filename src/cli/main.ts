#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { FileError } from '../host/files.js';
import { reportFailure } from './problems.js';
import { program } from './program.js';
import { EXIT, withCount } from './terminal.js';

// EPIPE means that a program such as `head` stopped reading our output, which is not an error.
process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  if (code !== 'EPIPE') reportFailure(new FileError('standard output', `can't be written: ${message}.`));
  process.exit();
});
process.stderr.on('error', () => {});
process.on('uncaughtException', (error) => {
  reportFailure(error);
  process.exit();
});

// In a run of a second or two, V8's optimiser takes as much processor time as the work itself. These flags make it
// start later. V8 prints an error for an unknown flag, so each is set only on versions that have it: Node 20, and 24 to
// 26.
if (process.versions.v8.startsWith('11.3.')) {
  // With less inlining, optimised code is ready sooner.
  setFlagsFromString('--interrupt-budget=250000 --max-inlined-bytecode-size-cumulative=100');
}
if (/^(13\.6|14\.[0-6])\./.test(process.versions.v8)) {
  setFlagsFromString('--invocation-count-for-maglev=2000 --invocation-count-for-turbofan=30000');
}

// Without an explicit `process.argv`, commander assumes that under Electron there is no script argument. VS Code runs
// this script under Electron with Node's usual arguments.
withCount(() => program.parseAsync(process.argv)).catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.trouble;
  else reportFailure(error);
});
