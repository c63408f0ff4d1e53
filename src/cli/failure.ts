import { UsageError } from '../base/errors.js';
import { FindingError } from '../findings/finding.js';
import { FileError } from '../host/file-error.js';
import { formatFinding } from './reporters/text.js';
import { EXIT, paintFor, printable, printNote } from './terminal.js';

export function describeFailure(error: unknown): string {
  if (error instanceof FileError || error instanceof UsageError) return error.message;
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof RangeError && message.includes('call stack')) {
    return 'The input is nested too deeply to be read. Flatten its most deeply nested part.';
  }
  return `optable itself failed: ${message}. Please report this with the input; OPTABLE_DEBUG=1 shows where it happened.`;
}

/** Says why a command could not do its job. */
export function reportFailure(error: unknown): void {
  if (error instanceof FindingError) {
    printNote(formatFinding(error.finding, paintFor(process.stderr)));
    process.exitCode = EXIT.findings;
    return;
  }
  printNote(`${paintFor(process.stderr)('red', 'error:')} ${printable(describeFailure(error))}`);
  if (process.env.OPTABLE_DEBUG && error instanceof Error) printNote(String(error.stack));
  process.exitCode = EXIT.trouble;
}
