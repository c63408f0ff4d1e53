import { dirname, join, relative } from 'node:path';
import { groupBy } from '../base/collections.js';
import type { CheckOptions } from '../base/public-data.js';
import { covers, type Span } from '../base/source.js';
import { type Finding, isError } from '../findings/finding.js';
import { RULES, type RuleId } from '../findings/registry.js';
import { type Checked, DEFAULT_MAX_RANK, type Report } from '../model/report.js';
import type { Operator, Specification } from '../model/specification.js';
import { hasTwoSetsOfSteps, isLoaded, operatorNames } from '../model/specification.js';
import { nodesIn } from '../model/steps.js';
import { staleBaseline } from '../rules/stale-baseline.js';
import { type Baseline, notesOf, readBaseline, writeBaseline } from './baseline.js';
import { type BaselineEntry, entryOf, isEntryOf } from './baseline-entry.js';
import { type Disk, realPath } from './disk.js';
import { FileError, portablePath, statOf } from './files.js';

type Settings = CheckOptions & { readonly updateBaseline?: boolean; readonly disk?: Disk };

/** The check that a baseline is applied to. `checked` holds its operators. */
type Run = Pick<Checked, 'spec' | 'report'> & { readonly settings: Settings; readonly checked: ReadonlySet<string> };

type Matches = Map<Finding, BaselineEntry[]>;

/**
 * Returns a test of whether this run would have reported an entry's finding if its cause were still there. Only such an
 * entry can be called stale, or be dropped. `added` are the findings that have no entry.
 */
function wouldReport(run: Run, added: readonly Finding[]): (entry: BaselineEntry) => boolean {
  const { spec, report, settings, checked } = run;
  if (!isLoaded(spec) || report.bounds.rank < DEFAULT_MAX_RANK) return () => false;
  // A new error that belongs to no operator, such as broken WebIDL, may be the reason that an operator is missing.
  const showsAll = !settings.ops && !added.some((finding) => isError(finding) && finding.ops.length === 0);
  return ({ rule, ops }) => {
    // The entry may be of a rule that this release does not have.
    const { onlyWith, alsoLinked, verdict } = RULES[rule as RuleId] ?? {};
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
  for (const { span } of nodesIn(algorithm?.body ?? [])) if (!isWithin(spans, span)) spans.push(span);
  return spans;
}

const isWithin = (spans: readonly Span[], span: Span): boolean => spans.some((each) => covers(each, span));

/**
 * Decides whether an entry also excuses an operator that it doesn't list. A known fault in a shared table or algorithm
 * stays excused when another operator starts to use that text. `isShared` is true if the entry already excuses the
 * same finding for another operator.
 */
function extendsTo(run: Run, entry: BaselineEntry, finding: Finding, op: string, isShared: boolean): boolean {
  const { ops, fault, spared } = entry;
  // An operator that used the text without the fault is not excused: it has lost a guard. An entry from release 0.1.0
  // doesn't list such operators, so it is not extended to a finding with a call or an operand.
  if (fault === undefined ? finding.callText || finding.operand : spared?.includes(op)) return false;
  if (isShared || ops.length === 0 || op === '') return true;
  // This run may have skipped the entry's operators, as with `--op`. The entry then excuses `op` only if `op` shares
  // their table, or if the finding lies in a helper algorithm that `op` calls.
  const operator = run.spec.operators.get(op);
  if (!operator || ops.some((other) => run.checked.has(other))) return false;
  const { table, algorithm } = operator;
  if (table?.ops.some((other) => ops.includes(other))) return true;
  const isOwn = [table, algorithm].some((part) => part && covers(part.span, finding.span));
  return !isOwn && isWithin(textsOf(operator), finding.span);
}

/** Pairs each finding with the entries that excuse it. An entry excuses at most one finding per operator. */
function match(run: Run, entries: readonly BaselineEntry[], findings: readonly Finding[]): Matches {
  const keyOf = ({ rule, operand }: Pick<BaselineEntry, 'rule' | 'operand'>): string => `${rule} ${operand}`;
  const lists = ({ ops }: BaselineEntry, op: string): boolean => (op ? ops.includes(op) : ops.length === 0);
  // The lists are reversed because entries are mostly used in order, and removing from the end of an array is cheap.
  const byKey = groupBy(entries.toReversed(), keyOf);
  const spent = new Map(entries.map((entry) => [entry, new Set<string>()]));
  const known: Matches = new Map();
  // Findings with unchanged text and message are matched first, so that a similar finding does not take their entry.
  for (const unchanged of [true, false]) {
    for (const finding of findings) {
      const candidates = known.has(finding) ? undefined : byKey.get(keyOf(finding));
      if (!candidates) continue;
      const now = entryOf(finding);
      const ops = finding.ops.length > 0 ? finding.ops : [''];
      const fits = (entry: BaselineEntry, op: string): boolean =>
        !spent.get(entry)?.has(op) &&
        (!unchanged || (entry.text === now.text && entry.message === now.message)) &&
        isEntryOf(entry, now, finding);
      const listing = ops.map((op) => candidates.findLast((entry) => lists(entry, op) && fits(entry, op)));
      const excusing = ops.flatMap((op, at) => {
        const isExtended = (entry: BaselineEntry): boolean =>
          extendsTo(run, entry, finding, op, listing.includes(entry));
        return listing[at] ?? candidates.findLast((entry) => fits(entry, op) && isExtended(entry)) ?? [];
      });
      if (excusing.length < ops.length) continue;
      for (const [at, entry] of excusing.entries()) spent.get(entry)?.add(ops[at] ?? '');
      const used = [...new Set(excusing)];
      known.set(finding, used);
      for (const entry of used) {
        if (entry.ops.every((op) => spent.get(entry)?.has(op))) candidates.splice(candidates.lastIndexOf(entry), 1);
      }
    }
  }
  return known;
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
  const run: Run = { spec, report, settings, checked };
  const known = match(run, baseline.entries, excusable);
  const matched = new Set([...known.values()].flat());
  const unmatched = baseline.entries.filter((entry) => !matched.has(entry));
  const added = excusable.filter((finding) => !known.has(finding));
  const wouldBeReported = wouldReport(run, added);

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
    writeBaseline(baseline, [...entries], portablePath(relative(dirname(path), spec.file.path)));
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
