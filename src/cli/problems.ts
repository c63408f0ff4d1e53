// Prints findings and failures on standard error, for the commands whose result is something other than findings.

import { counted } from '../base/wording.js';
import { abridged } from '../findings/abridge.js';
import { type Finding, FindingError, isError } from '../findings/finding.js';
import { type CheckSettings, checkSource } from '../host/check-source.js';
import { describeFailure } from '../host/files.js';
import { type Checked, stopsWriting } from '../model/report.js';
import type { Specification } from '../model/specification.js';
import { formatFinding, formatVerdict, worstFirst } from './reporters/text.js';
import { EXIT, failWith, paintFor, printable, printNote } from './terminal.js';

export function printFindings(findings: readonly Finding[]): void {
  const paint = paintFor(process.stderr);
  for (const finding of worstFirst(abridged(findings))) printNote(formatFinding(finding, paint));
}

/** Prints the errors that kept a part of the source from being read, and tells whether there were any. */
export function reportLoadFailures(spec: Specification): boolean {
  const failures = spec.findings.filter(({ loadFailure }) => loadFailure);
  printFindings(failures);
  if (failures.length > 0) process.exitCode = EXIT.findings;
  return failures.length > 0;
}

/** Prints the findings of `sync` or `import`, and returns true if one is an error, which forbids writing to `path`. */
export function reportRefusal(findings: readonly Finding[], path: string): boolean {
  printFindings(findings);
  if (!findings.some(isError)) return false;
  failWith(`Nothing was written to ${path}.`);
  return true;
}

/** Checks a source before files are written from it. If an error forbids writing, it says so and gives undefined. */
export async function checkFirst(source: string, settings: CheckSettings): Promise<Checked | undefined> {
  const checked = await checkSource(source, settings);
  const { spec, findings } = checked;
  const blocking = findings.filter((finding) => stopsWriting(spec, finding));
  const shown = findings.filter((finding) => !isError(finding) || stopsWriting(spec, finding));
  printFindings(shown);
  printNote(formatVerdict(checked, paintFor(process.stderr)));
  if (shown.length < findings.length) {
    const count = counted(findings.length - shown.length, 'error');
    printNote(`Passing over ${count} in the document. \`optable check\` lists them.`);
  }
  if (blocking.length === 0) return checked;
  return failWith(`Nothing was written. Correct the ${counted(blocking.length, 'error')} above first.`);
}

/** Prints the error that ended a command, and sets the exit code. */
export function reportFailure(error: unknown): undefined {
  const paint = paintFor(process.stderr);
  if (error instanceof FindingError) return failWith(formatFinding(error.finding, paint));
  printNote(`${paint('red', 'error:')} ${printable(describeFailure(error))}`);
  if (process.env.OPTABLE_DEBUG && error instanceof Error) printNote(String(error.stack));
  process.exitCode = EXIT.trouble;
}
