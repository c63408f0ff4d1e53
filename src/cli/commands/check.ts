import { UsageError } from '../../base/errors.js';
import { textOf } from '../../base/source.js';
import { counted } from '../../base/wording.js';
import { type Finding, failsRun, isError, leavesOpen } from '../../findings/finding.js';
import { type CheckSettings, checkSource } from '../../host/check-source.js';
import { describeFailure, FileError } from '../../host/files.js';
import { Workspace } from '../../workspace/workspace.js';
import { notChecked, REPORTERS } from '../reporters/index.js';
import { formatPlace } from '../reporters/text.js';
import { EXIT, failWith, print, printable, printNote } from '../terminal.js';

interface Flags extends Omit<CheckSettings, 'ops' | 'disk' | 'pause' | 'workspace'> {
  readonly op?: readonly string[];
  readonly strict?: boolean;
  readonly complete?: boolean;
  readonly fix?: boolean;
  readonly quiet?: boolean;
  readonly reporter: keyof typeof REPORTERS;
}

function failIfOpen(findings: readonly Finding[]): void {
  const open = new Set(findings.filter(leavesOpen).flatMap(({ ops }) => ops));
  if (open.size === 0) return;
  const advice = 'Reword the steps, or accept the gap with --update-baseline.';
  failWith(`--complete fails, as optable could not check all of ${printable([...open].join(', '))}. ${advice}`);
}

async function applyFixes(source: string, settings: CheckSettings): Promise<void> {
  const { fixSource } = await import('../../host/fix-source.js');
  const { fixed, refused, paths } = await fixSource(source, settings);
  for (const { rule, edits } of fixed) {
    for (const { span, text } of edits) {
      const change = span.end > span.start ? `\`${textOf(span)}\` is now \`${text}\`` : `added \`${text}\``;
      printNote(`${formatPlace(span)}  ${rule}  ${printable(change.replace(/\s+/g, ' '))}`);
    }
  }
  for (const { span, rule } of refused)
    printNote(`${formatPlace(span)}  ${rule} stays, as its fix would add another finding.`);
  if (fixed.length === 0) printNote('Nothing was fixed.');
  else printNote(`Fixed ${counted(fixed.length, 'finding')} in ${printable(paths.join(', '))}.`);
}

export async function run(source: string, flags: Flags): Promise<void> {
  const { strict, complete, fix, quiet } = flags;
  const settings = { ...flags, ops: flags.op, workspace: new Workspace({ followsEdits: fix }) };
  const report = REPORTERS[flags.reporter];
  try {
    if (settings.updateBaseline && settings.baseline === undefined) {
      throw new UsageError('--update-baseline needs --baseline FILE, to know which file to write.');
    }
    if (fix) await applyFixes(source, settings);
    const checked = await checkSource(source, settings);
    const failing = checked.findings.filter((finding) => failsRun(finding, strict));
    if (failing.length > 0) process.exitCode = EXIT.findings;
    print(report(quiet ? { ...checked, findings: failing.filter(isError) } : checked, { offersFix: !fix, quiet }));
    if (quiet && !failing.every(isError)) printNote('--strict also fails on warnings, which --quiet hides.');
    if (complete) failIfOpen(checked.findings);
    if (!settings.updateBaseline) return;
    // An updated baseline excuses every error except a load failure, and a load failure prevents the update.
    const failed = checked.findings.some(isError);
    printNote(failed ? `${flags.baseline} was not updated. Correct the errors first.` : `Wrote ${flags.baseline}.`);
  } catch (error) {
    const file = error instanceof FileError ? error.path : source;
    // A program that reads the report may never see standard error.
    if (flags.reporter !== 'text') print(report(notChecked(file, describeFailure(error)), {}));
    throw error;
  }
}
