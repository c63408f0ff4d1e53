// Declares the commands and their flags. The work of each is in `commands/`.
import { Command, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { FORMATS, PARTS } from '../base/public-data.js';
import { DEFAULT_SOURCE } from '../host/load-source.js';
import { DEFAULT_MAX_RANK } from '../model/report.js';
import { choice, collect, once, parseRank, WPT_FLAGS } from './options.js';
import { DIFF_FORMATS } from './reporters/diff.js';
import { REPORTERS } from './reporters/index.js';

const SOURCE_HELP = 'a definitions folder or a Bikeshed document';
const MAX_RANK_HELP = 'the highest rank covered where there is no proof for all ranks';
const SOURCE = ['[source]', SOURCE_HELP, DEFAULT_SOURCE] as const;
const SPEC = ['--spec <source>', SOURCE_HELP, DEFAULT_SOURCE] as const;
const BASELINE = ['--baseline <file>', "known findings, which don't count"] as const;
const TEMPLATES = ['--templates <dir>', 'a folder of templates that replace the default ones'] as const;

class CliCommand extends Command {
  /** Adds example command lines at the end of the help. */
  examples(...lines: string[]): this {
    return this.addHelpText('after', [`\nExample${lines.length > 1 ? 's' : ''}:`, ...lines].join('\n  '));
  }
}

export const program = new CliCommand('optable')
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError('Add --help to see the usage.')
  .examples('optable init && optable render', 'optable check index.bs')
  .exitOverride();

/** Declares a command. Its module in `commands/` is loaded only when it runs, to keep start-up fast. */
function command(name: string, description: string): CliCommand {
  const declared = new CliCommand(name).description(description).copyInheritedSettings(program);
  program.addCommand(declared);
  return declared.action(async (...args) => (await import(`./commands/${name}.ts`)).run(...args));
}

command('check', "test every table against its operator's steps, and report findings")
  .argument(...SOURCE)
  .option('--against <source>', "also compare the tables and steps with another source's")
  .option('--support <file>', "also hold an implementation's limits, as JSON, against the tables", once)
  .option('--op <name>', 'check only this operator; may be repeated', collect())
  .option('--max-rank <n>', MAX_RANK_HELP, parseRank, DEFAULT_MAX_RANK)
  .option('--fix', 'make each correction that is evident, then report what is left')
  .option('--strict', 'fail on warnings too, except the few that docs/rules.md exempts')
  .option('--complete', 'fail on an operator that is undecided or unread, too')
  .option('--quiet', 'print errors only')
  .option('--hints', 'show loose output cells, idle requirements, unused attributes and very large outputs')
  .option('--spelling', 'check the spelling of descriptions')
  .addOption(choice('--reporter <name>', 'how to print findings', Object.keys(REPORTERS)))
  .option(...BASELINE)
  .option('--update-baseline', "write today's findings to the baseline")
  .examples(
    'optable check --strict',
    'optable check index.bs --baseline baseline.json --update-baseline',
    'optable check spec --against index.bs --reporter github',
  );

command('render', 'check, then write the tables and the operator reference')
  .argument(...SOURCE)
  .option('--out <dir>', 'the folder to write to', 'out')
  .option('--format <name>', `${FORMATS.join(', ')}; may be repeated (default: html and json)`, collect(FORMATS))
  .option('--part <name>', `${PARTS.join(', ')}; may be repeated (default: table)`, collect(PARTS))
  .option(...TEMPLATES)
  .option('--check', 'write nothing, and fail if the output is out of date')
  .option('--force', 'also replace files that a person wrote or edited, and write cells that do not read back')
  .option('--watch', 'render again after each change')
  .option(...BASELINE)
  .examples('optable render', 'optable render spec --format markdown --out docs/operators --check');

command('sync', "check, then replace a Bikeshed document's tables in place")
  .argument('<document>', 'the Bikeshed document')
  .option(...SPEC)
  .option('--check', 'write nothing, print a unified diff, and fail if a table is out of date')
  .option('--force', "also remove a person's text that the new table has no place for")
  .option(...TEMPLATES)
  .option(...BASELINE)
  .examples('optable sync index.bs', 'optable sync index.bs --spec operators --check');

command('import', "turn a Bikeshed document's tables into definitions that take their steps from it")
  .argument('<document>', 'the Bikeshed document')
  .requiredOption('--out <dir>', 'the folder to write to; without --update, no file in it is overwritten')
  .option('--update', "carry the document's cells, arguments and operators into the definitions that are there")
  .examples('optable import index.bs --out spec', 'optable import index.bs --out spec --update');

command('draft', "write operators' Bikeshed sections, with their steps in prose, from their definitions")
  .argument('[operators...]', 'the operators. One of a family brings the others')
  .option('--spec <dir>', 'a definitions folder', DEFAULT_SOURCE)
  .option('--document', 'write a whole document with every operator')
  .option(...TEMPLATES)
  .examples('optable draft NAME OTHER_NAME', 'optable draft --document > index.bs');

command('diff', 'say which cells changed between two sources, and whether each change widens or narrows')
  .argument('<old>', SOURCE_HELP)
  .argument('<new>', 'the same, of either kind')
  .option('--steps', 'also show the calls whose answer changed')
  .addOption(choice('--format <name>', 'how to print the changes', Object.keys(DIFF_FORMATS)))
  .examples('optable diff index.bs spec', 'optable diff old.bs index.bs --steps --format markdown');

command('infer', "give a call's outputs, or why it is rejected")
  .argument('[call]', 'a call, with tensor types for its inputs')
  .option(...SPEC)
  .option('--trace', 'list the steps taken, with their lines and values')
  .option('--jsonl', 'answer {"op", "args"} lines from standard input, one line each')
  .examples(
    "optable infer 'NAME(float32[4,3], int32[2], axis=0)' --trace",
    "optable infer 'NAME(float32[batch,m,k], float32[64,n])'",
    'optable infer --jsonl --spec index.bs < calls.jsonl',
  );

const coverage = new Option('--coverage <calls>', 'say what these JSON Lines miss or get wrong');
command('vectors', "write accepted and rejected calls, for an implementation's tests")
  .argument(...SOURCE)
  .addOption(choice('--format <name>', 'wpt is for web-platform-tests', ['jsonl', 'wpt']))
  .option('--out <dir>', 'the folder for the files of --format wpt')
  .option(...TEMPLATES)
  .option('--check', 'write nothing, and fail if the files are out of date')
  .option('--force', 'also replace files that a person wrote or edited')
  .addOption(coverage.argParser(once).conflicts(['format', ...WPT_FLAGS]))
  .examples(
    'optable vectors spec > vectors.jsonl',
    'optable vectors index.bs --format wpt --out wpt/webnn/generated_tests',
    'optable vectors spec --coverage calls.jsonl',
  );

command('init', 'set up the checking of a document, or start a definitions folder')
  .argument('[path]', 'a Bikeshed document to write a baseline and a workflow for, or a folder to make', DEFAULT_SOURCE)
  .examples('optable init index.bs', 'optable init && optable render');

command('lsp', 'run the language server, which checks in an editor as you type')
  .option('--stdio', 'talk on standard input and output, as it does anyway')
  // Some editors pass this flag. vscode-languageserver reads it from `process.argv` itself.
  .addOption(new Option('--clientProcessId <id>').hideHelp())
  .option(...BASELINE)
  .examples('optable lsp --stdio');
