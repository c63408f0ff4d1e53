import { UsageError } from '../../base/errors.js';
import { counted } from '../../base/wording.js';
import { DEFAULT_SOURCE, loadSource } from '../../host/load-source.js';
import { CliCommand } from '../options.js';
import { printFindings, reportLoadFailures } from '../problems.js';
import { failWith, printFile, printNote } from '../terminal.js';

interface Flags {
  readonly spec: string;
  readonly document?: boolean;
  readonly templates?: string;
}

async function run(ops: readonly string[], flags: Flags): Promise<void> {
  if (ops.length > 0 === Boolean(flags.document)) {
    throw new UsageError('Either name the operators to draft, or give --document for all of them.');
  }
  const spec = await loadSource(flags.spec);
  if (spec.kind === 'definitions' && reportLoadFailures(spec)) return;
  const writer = await import('../../writers/draft.js');
  const { loadTemplates } = await import('../../host/load-templates.js');
  const { text, findings, undeclared } = writer.draft(spec, {
    ops: flags.document ? undefined : ops,
    templates: loadTemplates(flags.templates),
    defaultTemplates: loadTemplates(),
  });
  printFindings(findings);
  if (text === undefined) {
    const refused = new Set(findings.flatMap((finding) => finding.ops)).size;
    const advice =
      (flags.document ? spec.operators.size : ops.length) > refused ? ' To draft the others, name them.' : '';
    return failWith(`Nothing was drafted, because ${counted(refused, 'operator')} can't be put into prose.${advice}`);
  }
  printFile(text);
  for (const name of undeclared) printNote(`The draft does not declare ${name}, as operators outside it use that too.`);
}

export const draft = new CliCommand(
  'draft',
  "write operators' Bikeshed sections, with their steps in prose, from their definitions",
)
  .argument('[operators...]', 'the operators. One of a family brings the others')
  .option('--spec <dir>', 'a definitions folder', DEFAULT_SOURCE)
  .option('--document', 'write a whole document with every operator')
  .templatesOption()
  .examples('optable draft NAME OTHER_NAME', 'optable draft --document > index.bs')
  .action(run);
