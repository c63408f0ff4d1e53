import { groupBy } from '../base/collections.js';
import { type Edit, type SourceFile, splice } from '../base/source.js';
import { type Finding, verdictFrom } from '../findings/finding.js';
import { isSameEdit, overlap, savedFix } from '../findings/fix.js';
import type { Checked } from '../model/report.js';
import { Workspace } from '../workspace/workspace.js';
import { type BaselineEntry, entryOf } from './baseline-entry.js';
import { type CheckSettings, checkSource } from './check-source.js';
import { Disk, realPath } from './disk.js';
import { replaceTextFiles, uninterrupted } from './write-files.js';

/** Fixing is repeated, as one fix may reveal another fixable finding. The limit stops two fixes that undo each other. */
const MAX_ROUNDS = 20;

interface Candidate {
  readonly finding: Finding;
  readonly edits: readonly Edit[];
}

interface FixResult {
  readonly fixed: readonly Finding[];
  /** The findings whose fix was not applied, because it would have caused a new finding. */
  readonly refused: readonly Finding[];
  readonly paths: readonly string[];
}

/** Identifies a finding across rounds. The steps are left out, because another fix may change them. */
const keyOf = (finding: Finding): string => JSON.stringify({ ...entryOf(finding), steps: undefined });

/** Selects fixes whose edits don't overlap. The others wait for the next round. */
function nextRound(findings: readonly Finding[]): Candidate[] {
  const round: Candidate[] = [];
  const taken: Edit[] = [];
  for (const finding of findings) {
    const edits = finding.fix && savedFix(finding.fix)?.edits;
    if (!edits || edits.some((edit) => taken.some((other) => overlap(edit, other) && !isSameEdit(edit, other))))
      continue;
    taken.push(...edits);
    round.push({ finding, edits });
  }
  return round;
}

function textsAfter(candidates: readonly Candidate[]): Map<SourceFile, string> {
  const all = candidates.flatMap(({ edits }) => edits);
  const edits = all.filter((edit, index) => all.findIndex((other) => isSameEdit(edit, other)) === index);
  edits.sort((a, b) => a.span.start - b.span.start);
  return new Map([...groupBy(edits, ({ span }) => span.file)].map(([file, own]) => [file, splice(file.text, own)]));
}

/**
 * Tells whether a new finding counts against a fix. An undecided one does not: it is reported only for an operator
 * without errors, so the fix has merely revealed it.
 */
const isRegression = (finding: Finding): boolean =>
  finding.severity !== 'hint' && verdictFrom([finding]) !== 'undecided';

/**
 * Tells whether the fixes caused a new finding. One in a part that failed to load before does not count, as it was only
 * hidden, unless it is a load failure too.
 */
function addsFinding({ report: before }: Checked, { report: after }: Checked): boolean {
  const failures = before.findings.filter(({ loadFailure }) => loadFailure);
  const wasHidden = ({ ops, loadFailure }: Finding): boolean =>
    !loadFailure && failures.some((failure) => failure.ops.length === 0 || ops.some((op) => failure.ops.includes(op)));
  const errors = after.findings.filter((finding) => isRegression(finding) && !wasHidden(finding));
  const old = groupBy(before.findings.filter(isRegression).map(entryOf), ({ rule }) => rule);
  // A fix may change the text or the message of a nearby finding, so a match of either one identifies an old finding.
  return errors.map(entryOf).some(({ rule, operand, ops, text, message }) => {
    const left = old.get(rule) ?? [];
    const isAlike = (entry: BaselineEntry): boolean =>
      entry.operand === operand &&
      ops.every((op) => entry.ops.includes(op)) &&
      (entry.text === text || entry.message === message);
    const at = left.findIndex(isAlike);
    left.splice(at, 1);
    return at < 0;
  });
}

/** Applies each finding's fix, in rounds, and writes the files once all are done. @throws FileError, UsageError */
export async function fixSource(path: string, settings: CheckSettings): Promise<FixResult> {
  const { workspace = new Workspace() } = settings;
  const originals = new Map<string, SourceFile>();
  let texts = new Map<string, string>();
  const withFixes = (candidates: readonly Candidate[]): Map<string, string> =>
    new Map([...texts, ...[...textsAfter(candidates)].map(([file, text]) => [file.path, text] as const)]);
  /**
   * Checks the source with these fixes applied in memory. A trial passes no `ops`, because a fix to shared text may
   * break an operator that was not selected.
   */
  const check = (candidates: readonly Candidate[], ops?: readonly string[]): Promise<Checked> => {
    const disk = new Disk(new Map([...withFixes(candidates)].map(([file, text]) => [realPath(file), text])));
    // With --update-baseline, the old baseline is ignored here, so that its findings are fixed too before the rest are
    // recorded.
    const baseline = settings.updateBaseline ? undefined : settings.baseline;
    return checkSource(path, { ...settings, ops, baseline, disk, workspace });
  };

  /**
   * Returns `kept` plus those of `tried` that cause no new finding. Bisection finds the few harmful fixes in few
   * checks.
   */
  const harmless = async (before: Checked, kept: Candidate[], tried: Candidate[]): Promise<Candidate[]> => {
    if (!addsFinding(before, await check([...kept, ...tried]))) return [...kept, ...tried];
    if (tried.length === 1) return kept;
    const middle = tried.length >> 1;
    return harmless(before, await harmless(before, kept, tried.slice(0, middle)), tried.slice(middle));
  };

  const fixed: Finding[] = [];
  const refused = new Map<string, Finding>();
  for (let count = 0; count < MAX_ROUNDS; count++) {
    const chosen = await check([], settings.ops);
    const round = nextRound(chosen.findings.filter((finding) => !refused.has(keyOf(finding))));
    if (round.length === 0) break;
    const kept = await harmless(settings.ops ? await check([]) : chosen, [], round);
    for (const { finding } of round.filter((each) => !kept.includes(each))) refused.set(keyOf(finding), finding);
    for (const file of textsAfter(kept).keys()) originals.set(file.path, originals.get(file.path) ?? file);
    texts = withFixes(kept);
    fixed.push(...kept.map(({ finding }) => finding));
  }

  const changed = [...originals.values()].map((file) => ({ file, text: texts.get(file.path) ?? file.text }));
  await uninterrupted(() => replaceTextFiles(changed));
  return { fixed, refused: [...refused.values()], paths: [...originals.keys()] };
}
