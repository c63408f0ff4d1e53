import { Option } from 'commander';
import { UsageError } from '../../base/errors.js';
import { printExactJson } from '../../base/exact-json.js';
import { counted } from '../../base/wording.js';
import { vectorToJson } from '../../engine/vectors/test-vector.js';
import type { Vectors } from '../../engine/vectors/vectors.js';
import { readTextFile, SIZE_LIMITS } from '../../host/files.js';
import { loadSource } from '../../host/load-source.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../model/report.js';
import type { Specification } from '../../model/specification.js';
import { CliCommand } from '../options.js';
import { reportLoadFailures } from '../problems.js';
import { formatPlace } from '../reporters/text.js';
import { print, printable, printNote, withProgress } from '../terminal.js';

interface Flags {
  readonly format: 'jsonl' | 'wpt';
  readonly out?: string;
  readonly templates?: string;
  readonly check?: boolean;
  readonly force?: boolean;
  readonly coverage?: string;
}

const BOUNDS = boundsFor(DEFAULT_MAX_RANK);
const WPT_FLAGS = ['out', 'templates', 'check', 'force'] as const;

async function generate(spec: Specification): Promise<Vectors> {
  const { vectorsOf } = await import('../../engine/vectors/vectors.js');
  return withProgress(async (onProgress) => vectorsOf(spec, BOUNDS, onProgress));
}

async function reportCoverage(spec: Specification, path: string): Promise<void> {
  const { goalsOf } = await import('../../engine/vectors/suite.js');
  const { printGoals, readSuite } = await import('../suite-report.js');
  const { calls, summary } = readSuite(spec, readTextFile(path, SIZE_LIMITS.calls));
  printGoals(goalsOf(spec, BOUNDS, calls, await generate(spec)));
  print(summary);
}

async function run(source: string, flags: Flags): Promise<void> {
  const { format, out, templates, coverage } = flags;
  const stray = format === 'wpt' ? undefined : WPT_FLAGS.find((flag) => flags[flag] !== undefined);
  if (stray) throw new UsageError(`--${stray} needs --format wpt. JSON Lines go to standard output.`);
  if (format === 'wpt' && !out) throw new UsageError('--format wpt needs --out with the name of a folder.');
  const spec = await loadSource(source);
  if (reportLoadFailures(spec)) return;
  if (coverage !== undefined) return reportCoverage(spec, coverage);

  const { vectors: calls, covered, total, missed } = await generate(spec);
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
}

export const vectors = new CliCommand('vectors', "write accepted and rejected calls, for an implementation's tests")
  .sourceArgument()
  .addOption(
    new Option('--format <name>', 'JSON Lines, or files for web-platform-tests')
      .choices(['jsonl', 'wpt'])
      .default('jsonl'),
  )
  .option('--out <dir>', 'the folder for the files of --format wpt')
  .templatesOption()
  .option('--check', 'write nothing, and fail if the files are out of date')
  .option('--force', 'also replace files that a person wrote or edited')
  .addOption(
    new Option(
      '--coverage <calls>',
      'say what the calls of a JSON Lines file leave untested, and where they are wrong',
    ).conflicts(['format', ...WPT_FLAGS]),
  )
  .examples(
    'optable vectors spec > vectors.jsonl',
    'optable vectors index.bs --format wpt --out wpt/webnn/generated_tests',
    'optable vectors spec --coverage calls.jsonl',
  )
  .action(run);
