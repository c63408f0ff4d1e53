import { groupBy } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import { printExactJson } from '../../base/exact-json.js';
import { counted } from '../../base/wording.js';
import { vectorToJson } from '../../engine/vectors/test-vector.js';
import { vectorsOf } from '../../engine/vectors/vectors.js';
import { readTextFile, SIZE_LIMITS } from '../../host/files.js';
import { loadSource } from '../../host/load-source.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../model/report.js';
import { type OutputFlags, WPT_FLAGS } from '../options.js';
import { reportLoadFailures } from '../problems.js';
import { formatPlace } from '../reporters/text.js';
import { print, printable, printNote } from '../terminal.js';

interface Flags extends OutputFlags {
  readonly format: 'jsonl' | 'wpt';
  readonly out?: string;
  readonly coverage?: string;
}

export async function run(source: string, flags: Flags): Promise<void> {
  const { format, out, templates, coverage } = flags;
  const stray = format === 'wpt' ? undefined : WPT_FLAGS.find((flag) => flags[flag] !== undefined);
  if (stray) throw new UsageError(`--${stray} needs --format wpt. JSON Lines go to standard output.`);
  if (format === 'wpt' && !out) throw new UsageError('--format wpt needs --out with the name of a folder.');
  const spec = await loadSource(source);
  if (reportLoadFailures(spec)) return;
  const suite = coverage === undefined ? undefined : readTextFile(coverage, SIZE_LIMITS.calls);
  const bounds = boundsFor(DEFAULT_MAX_RANK);
  const found = vectorsOf(spec, bounds);
  if (suite) {
    const { reportSuite } = await import('../suite-report.js');
    return reportSuite(spec, suite, bounds, found);
  }

  const { vectors: calls, covered, total, missed, pairs, shortfalls } = found;
  if (out) {
    const { loadTemplates } = await import('../../host/load-templates.js');
    const { wptFiles } = await import('../../render/wpt.js');
    const { writeOut } = await import('../write-out.js');
    await writeOut(out, wptFiles(spec, calls, loadTemplates(templates)), flags);
  } else for (const vector of calls) print(printExactJson(vectorToJson(vector)));
  for (const { op, span, what } of missed) printNote(`${formatPlace(span)}  missed  ${printable(`${op}: ${what}`)}`);
  // Rounded down, so that only full coverage reads as 100%.
  const share = total === 0 ? 100 : Math.floor((1000 * covered) / total) / 10;
  printNote(
    `Covered ${covered} of ${total} requirements and branches (${share}%) with ${counted(calls.length, 'call')}.`,
  );
  printNote(`The accepted calls cover ${counted(pairs, 'pair')} of kinds of value.`);
  for (const [cause, own] of groupBy(shortfalls, ({ cause }) => cause)) {
    const more = own.reduce((count, each) => count + each.pairs, 0);
    const ops = printable(own.map(({ op }) => op).join(', '));
    printNote(`The ${cause} left out ${counted(more, 'pair')}, of which some may be impossible, in ${ops}.`);
  }
}
