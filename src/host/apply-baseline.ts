import { conflictMarker } from '../base/merge-conflict.js';
import type { CheckOptions } from '../base/public-data.js';
import { type Finding, isError } from '../findings/finding.js';
import { ruleNamed } from '../findings/registry/index.js';
import { type Checked, DEFAULT_MAX_RANK, type Report } from '../model/report.js';
import { hasTwoSetsOfSteps, isLoaded, type Specification } from '../model/specification.js';
import {
  type Baseline,
  type BaselineEntry,
  entriesInConflict,
  entryOf,
  formatBaseline,
  matchBaseline,
  parseBaseline,
  staleFindings,
} from './baseline.js';
import { Disk } from './disk.js';
import { FileError } from './file-error.js';
import { readTextFile, type TextFile } from './files.js';
import { writeTextFile } from './write-files.js';

type Settings = CheckOptions & { readonly updateBaseline?: boolean; readonly disk?: Disk };

/** Whether this run would have made an entry's finding, were its cause still there. `added` are the findings with no entry. */
function looksFor(
  spec: Specification,
  report: Report,
  added: readonly Finding[],
  settings: Settings,
): (entry: BaselineEntry) => boolean {
  if (!isLoaded(spec) || report.bounds.rank < DEFAULT_MAX_RANK) return () => false;
  const checked = new Set(report.operators.map(({ op }) => op));
  // An error in no operator, as in a block of WebIDL, may be why an operator is missing.
  const showsAll = !settings.ops && !added.some((finding) => isError(finding) && finding.ops.length === 0);
  return ({ rule, ops }) => {
    const { onlyWith, alsoLinked, verdict } = ruleNamed(rule) ?? {};
    if (onlyWith && !settings[onlyWith] && !(alsoLinked && ops.every((op) => hasTwoSetsOfSteps(spec, op))))
      return false;
    // Each step is read, whatever becomes of the others.
    const wasChecked = (op: string): boolean => verdict === 'unread' || !report.incomplete.has(op);
    return ops.length === 0 ? showsAll : ops.every((op) => (checked.has(op) ? wasChecked(op) : showsAll));
  };
}

function readBaseline(
  path: string,
  { updateBaseline: updating, disk = new Disk() }: Settings,
): Baseline & { readonly saved?: TextFile } {
  if (!disk.kindOf(path)) {
    if (updating) return { file: { path, text: '' }, entries: [] };
    throw new FileError(path, 'there is no such baseline. To write it, run `check` with --update-baseline.');
  }
  if (!updating) return parseBaseline(disk.read(path));
  const file = readTextFile(path);
  // Another file with a conflict, named by mistake, must not be replaced.
  const resolves = conflictMarker(file) && /"findings"\s*:/.test(file.text);
  return { file, saved: file, entries: resolves ? entriesInConflict(file) : parseBaseline(file).entries };
}

/** Takes the findings that the baseline at `path` knows out of those that count, or else updates it. @throws FileError */
export function applyBaseline(spec: Specification, report: Report, path: string, settings: Settings): Checked {
  const baseline = readBaseline(path, settings);
  const excusable = report.findings.filter(({ severity, loadFailure }) => severity !== 'hint' && !loadFailure);
  const { known, unmatched } = matchBaseline(baseline.entries, excusable);
  const added = excusable.filter((finding) => !known.has(finding));
  const isLookedFor = looksFor(spec, report, added, settings);

  const updating = settings.updateBaseline && isLoaded(spec);
  if (updating) {
    const entryFor = (finding: Finding): BaselineEntry => {
      const entry = known.get(finding);
      // The finding may lack an operator only because this run didn't check it.
      return entry && entry.ops.length > finding.ops.length && !isLookedFor(entry) ? entry : entryOf(finding);
    };
    const text = formatBaseline([...unmatched.filter((entry) => !isLookedFor(entry)), ...excusable.map(entryFor)]);
    writeTextFile(path, text, baseline.saved);
  }
  const excused = new Set(updating ? excusable : known.keys());
  const findings = report.findings.filter((finding) => !excused.has(finding));
  if (!updating) findings.push(...staleFindings(baseline, unmatched.filter(isLookedFor)));
  return { spec, report, findings, baselined: excused.size };
}
