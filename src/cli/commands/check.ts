import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Finding } from '../../model/finding.js';
import { DEFAULT_MAX_RANK, RANK_BOUND_LIMIT } from '../../model/report.js';
import { type CheckSettings, checkSource } from '../../project/check-source.js';
import { FileError, UsageError } from '../../project/errors.js';
import { describeFailure } from '../failure.js';
import { baselineOption, collect, examples, sourceArgument } from '../options.js';
import { withProgress } from '../progress.js';
import { REPORTERS } from '../reporters/index.js';
import { EXIT, print } from '../terminal.js';

interface Flags extends Omit<CheckSettings, 'ops' | 'onProgress'> {
  readonly op?: readonly string[];
  readonly strict?: boolean;
  readonly reporter: keyof typeof REPORTERS;
}

function parseRank(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= RANK_BOUND_LIMIT) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${RANK_BOUND_LIMIT}.`);
}

function fails({ severity, rule }: Finding, strict = false): boolean {
  return severity === 'error' || (strict && severity === 'warning' && rule !== 'unread-step');
}

async function check(source: string, { op, strict, reporter, ...settings }: Flags): Promise<void> {
  const { report, failure } = REPORTERS[reporter];
  try {
    if (settings.updateBaseline && settings.baseline === undefined) {
      throw new UsageError('--update-baseline needs --baseline FILE, to know which file to write.');
    }
    const checked = await withProgress((onProgress) => checkSource(source, { ...settings, ops: op, onProgress }));
    if (checked.findings.some((finding) => fails(finding, strict))) process.exitCode = EXIT.findings;
    print(report(checked));
  } catch (error) {
    const file = error instanceof FileError ? error.path : source;
    if (failure) print(failure({ file, message: describeFailure(error) }));
    throw error;
  }
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description("test every table against its operator's steps, and report findings")
    .addArgument(sourceArgument())
    .option('--against <doc>', "also compare the tables and steps with a document's")
    .option('--op <name>', 'check only this operator; may be repeated', collect<string>)
    .option('--max-rank <n>', 'the highest rank that the proof covers', parseRank, DEFAULT_MAX_RANK)
    .option('--strict', 'fail on warnings too, except unread-step')
    .option('--hints', 'show output cells that could be tighter')
    .option('--spelling', 'check the spelling of descriptions')
    .addOption(new Option('--reporter <name>', 'how to print findings').choices(Object.keys(REPORTERS)).default('text'))
    .addOption(baselineOption())
    .option('--update-baseline', "write today's findings to the baseline")
    .addHelpText(
      'after',
      examples(
        'optable check --strict',
        'optable check index.bs --baseline baseline.json --update-baseline',
        'optable check spec --against index.bs --reporter github',
      ),
    )
    .action(check);
}
