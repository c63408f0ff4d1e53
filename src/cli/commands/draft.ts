import { UsageError } from '../../base/errors.js';
import { counted } from '../../base/wording.js';
import { loadSource } from '../../host/load-source.js';
import { loadTemplates } from '../../host/load-templates.js';
import { draft } from '../../writers/draft.js';
import { printFindings, reportLoadFailures } from '../problems.js';
import { failWith, printFile, printNote } from '../terminal.js';

interface Flags {
  readonly spec: string;
  readonly document?: boolean;
  readonly templates?: string;
}

export async function run(ops: readonly string[], flags: Flags): Promise<void> {
  if (ops.length > 0 === Boolean(flags.document)) {
    throw new UsageError('Either name the operators to draft, or give --document for all of them.');
  }
  const spec = await loadSource(flags.spec);
  if (spec.kind === 'definitions' && reportLoadFailures(spec)) return;
  const { text, findings, undeclared } = draft(spec, {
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
