import { cached } from '../base/cache.js';
import { groupBy, without } from '../base/collections.js';
import { asSaved, type Edit, pinned, type SourceFile, type Span, splice } from '../base/source.js';
import { type Finding, verdictFrom } from '../findings/finding.js';
import { isSameEdit, overlap, savedFix } from '../findings/fix.js';
import type { Checked } from '../model/report.js';
import { Workspace } from '../workspace/workspace.js';
import { type BaselineEntry, entryOf } from './baseline-entry.js';
import { type CheckSettings, checkSource } from './check-source.js';
import { Disk, realPath } from './disk.js';
import { uninterrupted, writeFiles } from './write-files.js';

/** Fixing is repeated, as one fix may reveal another fixable finding. The limit stops two fixes that undo each other. */
const MAX_ROUNDS = 20;

/** A finding that has a fix. Its spans are pinned, since those of the finding move with each trial. */
export interface Candidate extends Pick<Finding, 'rule' | 'ops' | 'message'> {
  /** Identifies the finding across rounds. */
  readonly key: string;
  readonly span: Span;
  readonly edits: readonly Edit[];
}

interface FixResult {
  readonly fixed: readonly Candidate[];
  /** The findings whose fix was not applied, because it would have caused a new finding. */
  readonly refused: readonly Candidate[];
  readonly paths: readonly string[];
}

/** Selects fixes whose edits don't overlap. The others wait for the next round. */
function nextRound(findings: readonly Finding[], refused: readonly Candidate[]): Candidate[] {
  const round: Candidate[] = [];
  const clashes = (edit: Edit): boolean =>
    round.some(({ edits }) => edits.some((other) => overlap(edit, other) && !isSameEdit(edit, other)));
  for (const finding of findings) {
    const { rule, ops, message, span, fix } = finding;
    const edits = fix && savedFix(fix)?.edits.map((edit) => ({ ...edit, span: pinned(edit.span) }));
    if (!edits || edits.some(clashes)) continue;
    // The steps are left out of the key, because another fix may change them.
    const key = JSON.stringify({ ...entryOf(finding), steps: undefined });
    if (refused.some((other) => other.key === key)) continue;
    round.push({ rule, ops, message, key, span: pinned(asSaved(span)), edits });
  }
  return round;
}

/**
 * Tells whether a new finding counts against a fix. An undecided one does not: it is reported only for an operator
 * without errors, so the fix has merely revealed it.
 */
const isRegression = (finding: Finding): boolean =>
  finding.severity !== 'hint' && verdictFrom([finding]) !== 'undecided';

/**
 * Returns a function that lists the findings which fixes have added since `before`. One in a part that failed to load
 * before does not count, as it was only hidden, unless it is a load failure too.
 */
function addedSince({ report: before }: Checked): (after: Checked) => BaselineEntry[] {
  const failures = before.findings.filter(({ loadFailure }) => loadFailure);
  const wasHidden = ({ ops, loadFailure }: Finding): boolean =>
    !loadFailure && failures.some((failure) => failure.ops.length === 0 || ops.some((op) => failure.ops.includes(op)));
  const entries = before.findings.filter(isRegression).map(entryOf);
  return ({ report: after }) => {
    const errors = after.findings.filter((finding) => isRegression(finding) && !wasHidden(finding));
    const left = [...entries];
    // A fix may change the text or the message of a nearby finding, so a match of either one identifies an old finding.
    return errors.map(entryOf).filter(({ rule, operand, ops, text, message }) => {
      const isAlike = (entry: BaselineEntry): boolean =>
        entry.rule === rule &&
        entry.operand === operand &&
        ops.every((op) => entry.ops.includes(op)) &&
        (entry.text === text || entry.message === message);
      const at = left.findIndex(isAlike);
      if (at >= 0) left.splice(at, 1);
      return at < 0;
    });
  };
}

const shareOperator = (a: Pick<Finding, 'ops'>, b: Pick<Finding, 'ops'>): boolean =>
  a.ops.some((op) => b.ops.includes(op));

type Trial = (fixes: readonly Candidate[]) => Promise<BaselineEntry[]>;

/**
 * Returns `kept` plus those of `tried` that cause no new finding. Each trial is a check, so the fixes of operators
 * with a new finding are set apart first, and then those of all these operators are bisected at once.
 */
async function harmless(trial: Trial, kept: Candidate[], tried: Candidate[]): Promise<Candidate[]> {
  const added = await trial([...kept, ...tried]);
  if (added.length === 0) return [...kept, ...tried];
  const unsuspected = tried.filter((fix) => !added.some((finding) => shareOperator(fix, finding)));
  const isEvenOfItsOperator = (fix: Candidate, at: number): boolean =>
    tried.slice(0, at).filter((other) => shareOperator(fix, other)).length % 2 === 0;
  let first = unsuspected.length > 0 ? unsuspected : tried.filter(isEvenOfItsOperator);
  if (unsuspected.length === tried.length) first = tried.slice(0, tried.length >> 1);
  // Nothing is left to split where each fix is the only one for an operator with a new finding.
  if (first.length === 0 || first.length === tried.length) return kept;
  return harmless(trial, await harmless(trial, kept, first), without(tried, first));
}

/** Applies each finding's fix, in rounds, and writes the files once all are done. @throws FileError, UsageError */
export async function fixSource(path: string, settings: CheckSettings): Promise<FixResult> {
  const { workspace = new Workspace({ followsEdits: true }) } = settings;
  /** Each changed file by its path: the file as it was first read, and its text with the fixes so far. */
  let changed = new Map<string, { readonly file: SourceFile; readonly text: string }>();
  const withFixes = (candidates: readonly Candidate[]): typeof changed => {
    const all = candidates.flatMap(({ edits }) => edits);
    const edits = all.filter((edit, index) => all.findIndex((other) => isSameEdit(edit, other)) === index);
    edits.sort((a, b) => a.span.start - b.span.start);
    const after = new Map(changed);
    for (const [file, own] of groupBy(edits, ({ span }) => span.file))
      after.set(file.path, { file: changed.get(file.path)?.file ?? file, text: splice(file.text, own) });
    return after;
  };
  /**
   * Checks the source with these fixes applied in memory. A trial passes no `ops`, because a fix to shared text may
   * break an operator that was not selected.
   */
  const check = (candidates: readonly Candidate[], ops?: readonly string[]): Promise<Checked> => {
    const disk = new Disk(new Map([...withFixes(candidates)].map(([file, { text }]) => [realPath(file), text])));
    // With --update-baseline, the old baseline is ignored here, so that its findings are fixed too before the rest are
    // recorded.
    const baseline = settings.updateBaseline ? undefined : settings.baseline;
    return checkSource(path, { ...settings, ops, baseline, disk, workspace });
  };

  const fixed: Candidate[] = [];
  const refused: Candidate[] = [];
  for (let count = 0; count < MAX_ROUNDS; count++) {
    const chosen = await check([], settings.ops);
    const round = nextRound(chosen.findings, refused);
    if (round.length === 0) break;
    const addedBy = addedSince(settings.ops ? await check([]) : chosen);
    const trials = new Map<string, Promise<BaselineEntry[]>>();
    const trial = (fixes: readonly Candidate[]): Promise<BaselineEntry[]> =>
      cached(trials, round.map((fix) => fixes.includes(fix)).join(), () => check(fixes).then(addedBy));
    const kept = await harmless(trial, [], round);
    refused.push(...without(round, kept));
    changed = withFixes(kept);
    fixed.push(...round.filter((fix) => kept.includes(fix)));
  }

  await uninterrupted(() => writeFiles([...changed.values()]));
  return { fixed, refused, paths: [...changed.keys()] };
}
