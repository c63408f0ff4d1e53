import { dirname, join, relative } from 'node:path';
import type { CheckOptions } from '../base/public-data.js';
import { covers, type Span } from '../base/source.js';
import { type Finding, isError } from '../findings/finding.js';
import { ruleNamed } from '../findings/registry.js';
import { type Checked, DEFAULT_MAX_RANK, type Report } from '../model/report.js';
import type { Operator, Specification } from '../model/specification.js';
import { hasTwoSetsOfSteps, isLoaded, operatorNames } from '../model/specification.js';
import { walk } from '../model/steps.js';
import { staleBaseline } from '../rules/stale-baseline.js';
import { type Baseline, notesOf, readBaseline, writeBaseline } from './baseline.js';
import { type BaselineEntry, type ExtendsTo, entryOf, matchBaseline } from './baseline-entry.js';
import { type Disk, realPath } from './disk.js';
import { FileError, portablePath, statOf } from './files.js';

type Settings = CheckOptions & { readonly updateBaseline?: boolean; readonly disk?: Disk };

/**
 * Returns a test of whether this run would have reported an entry's finding if its cause were still there. Only such an
 * entry can be called stale, or be dropped. `added` are the findings that have no entry.
 */
function wouldReport(
  spec: Specification,
  report: Report,
  added: readonly Finding[],
  settings: Settings,
): (entry: BaselineEntry) => boolean {
  if (!isLoaded(spec) || report.bounds.rank < DEFAULT_MAX_RANK) return () => false;
  const checked = new Set(report.operators.map(({ op }) => op));
  // A new error that belongs to no operator, such as broken WebIDL, may be the reason that an operator is missing.
  const showsAll = !settings.ops && !added.some((finding) => isError(finding) && finding.ops.length === 0);
  return ({ rule, ops }) => {
    const { onlyWith, alsoLinked, verdict } = ruleNamed(rule) ?? {};
    if (onlyWith && !settings[onlyWith] && !(alsoLinked && ops.every((op) => hasTwoSetsOfSteps(spec, op))))
      return false;
    // An unread step is reported even for an operator whose check is incomplete, because every step is always parsed.
    const wasChecked = (op: string): boolean => verdict === 'unread' || !report.incomplete.has(op);
    return ops.length === 0 ? showsAll : ops.every((op) => (checked.has(op) ? wasChecked(op) : showsAll));
  };
}

/** Lists the spans of the operator's table, of its steps, and of the steps of the algorithms that they call. */
function textsOf({ table, algorithm }: Operator): Span[] {
  const spans = [table, algorithm].flatMap((part) => part?.span ?? []);
  walk(algorithm?.body ?? [], {
    step: ({ span }) => {
      if (!isWithin(spans, span)) spans.push(span);
    },
  });
  return spans;
}

const isWithin = (spans: readonly Span[], span: Span): boolean => spans.some((each) => covers(each, span));

/**
 * Decides whether an entry also excuses an operator that it doesn't list. A known fault in a shared table or algorithm
 * stays excused when another operator starts to use that text.
 */
function toNewCallers(spec: Specification, checked: ReadonlySet<string>): ExtendsTo {
  return ({ ops, fault, spared }, { span, operand, callText }, op, isShared) => {
    // An operator that used the text without the fault is not excused: it has lost a guard. An entry from release 0.1.0
    // doesn't list such operators, so it is not extended to a finding with a call or an operand.
    if (fault === undefined ? callText || operand : spared?.includes(op)) return false;
    if (isShared || ops.length === 0 || op === '') return true;
    // This run may have skipped the entry's operators, as with `--op`. The entry then excuses `op` only if `op` shares
    // their table, or if the finding lies in a helper algorithm that `op` calls.
    const operator = spec.operators.get(op);
    if (!operator || ops.some((other) => checked.has(other))) return false;
    const { table, algorithm } = operator;
    if (table?.ops.some((other) => ops.includes(other))) return true;
    return isWithin(textsOf(operator), span) && ![table, algorithm].some((part) => part && covers(part.span, span));
  };
}

/** Refuses to update a baseline that was written for another source, as that would drop its entries. @throws FileError */
function refuseOtherSource({ file, source, entries }: Baseline, spec: Specification, lost: number): void {
  const first = source === undefined ? undefined : join(dirname(file.path), source);
  // A recorded source that no longer exists is taken to have moved. A folder may take over its document's baseline.
  const isOther = first
    ? statOf(first) && ![spec, spec.linked].some((own) => own && realPath(own.file.path) === realPath(first))
    : lost === entries.length && !entries.some(({ ops }) => ops.some((op) => operatorNames(spec).includes(op)));
  if (lost === 0 || !isOther || (!first && entries.every(({ ops }) => ops.length === 0))) return;
  const problem = `holds findings of ${first ? portablePath(first) : 'other operators'}, which this update would drop.`;
  throw new FileError(file.path, `${problem} Give each source a baseline of its own, or delete this one.`);
}

/**
 * Removes from the report the findings that the baseline at `path` excuses, and reports stale entries. With
 * `updateBaseline`, it rewrites the baseline to excuse today's findings. @throws FileError
 */
export function applyBaseline(spec: Specification, report: Report, path: string, settings: Settings): Checked {
  const baseline = readBaseline(path, settings.updateBaseline, settings.disk);
  const excusable = report.findings.filter(({ severity, loadFailure }) => severity !== 'hint' && !loadFailure);
  const checked = new Set(report.operators.map(({ op }) => op));
  const known = matchBaseline(baseline.entries, excusable, toNewCallers(spec, checked));
  const matched = new Set([...known.values()].flat());
  const unmatched = baseline.entries.filter((entry) => !matched.has(entry));
  const added = excusable.filter((finding) => !known.has(finding));
  const wouldBeReported = wouldReport(spec, report, added, settings);

  const updating = settings.updateBaseline && isLoaded(spec);
  if (updating) {
    refuseOtherSource(baseline, spec, unmatched.length);
    const texts = [...spec.operators.values()].map((operator) => [operator.name, textsOf(operator)] as const);
    const entriesFor = (finding: Finding): readonly BaselineEntry[] => {
      const old = known.get(finding) ?? [];
      // The old entries stay if they list an operator that the finding lacks only because this run didn't check it.
      if (old.some((entry) => entry.ops.some((op) => !finding.ops.includes(op)) && !wouldBeReported(entry))) return old;
      const spared = texts.flatMap(([name, spans]) => {
        if (!checked.has(name)) return old.some((entry) => entry.spared?.includes(name)) ? name : [];
        return !finding.ops.includes(name) && isWithin(spans, finding.span) ? name : [];
      });
      const entry = { ...entryOf(finding), spared: spared.length > 0 ? spared.sort() : undefined };
      return [Object.assign(entry, ...old.map(notesOf))];
    };
    const unchecked = unmatched.filter((entry) => !wouldBeReported(entry));
    const entries = new Set([...unchecked, ...excusable.flatMap(entriesFor)]);
    writeBaseline(path, baseline, [...entries], portablePath(relative(dirname(path), spec.file.path)));
  }
  const excused = new Set(updating ? excusable : known.keys());
  const findings = report.findings.filter((finding) => !excused.has(finding));
  // An entry is not stale if its fault is still at the same place and has only grown, as by another data type.
  const placeOf = ({ rule, operand, text, steps }: BaselineEntry): string =>
    JSON.stringify([rule, operand, text, steps]);
  const isGrown = (entry: BaselineEntry, now: Finding): boolean =>
    now.rule === entry.rule && now.ops.some((op) => entry.ops.includes(op)) && placeOf(entryOf(now)) === placeOf(entry);
  const isGone = (entry: BaselineEntry): boolean => !added.some((now) => isGrown(entry, now));
  const stale = updating ? [] : unmatched.filter(wouldBeReported).filter(isGone);
  findings.push(...staleBaseline(baseline.file, baseline.entries, stale));
  return { spec, report, findings, baselined: excused.size };
}
