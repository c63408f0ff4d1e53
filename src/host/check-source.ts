import { FileError, UsageError } from '../base/errors.js';
import type { OnProgress } from '../base/progress.js';
import type { CheckOptions } from '../base/public-data.js';
import { didYouMean } from '../base/wording.js';
import type { Finding } from '../findings/finding.js';
import { RANK_BOUND_LIMIT, type Report } from '../model/report.js';
import type { Specification } from '../model/specification.js';
import { isLoadFailure } from '../workspace/blocking.js';
import {
  type BaselineEntry,
  entryOf,
  formatBaseline,
  matchBaseline,
  parseBaseline,
  staleFindings,
} from './baseline.js';
import { readTextFile, statOf, writeTextFile } from './files.js';
import { loadSource } from './load-source.js';

export interface CheckSettings extends CheckOptions {
  readonly updateBaseline?: boolean;
  readonly onProgress?: OnProgress;
}

export interface Checked {
  readonly spec: Specification;
  /** With every finding, so that a baseline never turns a verdict into a pass. */
  readonly report: Report;
  /** Those that count: the report's without the baseline's, and then one for each stale entry. */
  readonly findings: readonly Finding[];
  /** How many findings the baseline excused. */
  readonly baselined: number;
}

/** Whether this run would have made the entry's finding, were its cause still there. */
function looksFor({ rule, ops }: BaselineEntry, settings: CheckSettings): boolean {
  if ((rule === 'table-differs' || rule === 'steps-differ') && settings.against === undefined) return false;
  if (rule === 'doc-spelling' && !settings.spelling) return false;
  return !settings.ops || (ops.length > 0 && ops.every((op) => settings.ops?.includes(op)));
}

function applyBaseline(spec: Specification, report: Report, path: string, settings: CheckSettings): Checked {
  const exists = statOf(path) !== undefined;
  if (!exists && !settings.updateBaseline) {
    throw new FileError(path, 'there is no such baseline. To write it, run `check` with --update-baseline.');
  }
  const file = exists ? readTextFile(path) : undefined;
  const baseline = parseBaseline(file ?? { path, text: '' });
  const loaded = !report.findings.some((finding) => isLoadFailure(spec, finding));
  const excusable = report.findings.filter((finding) => finding.severity !== 'hint' && !isLoadFailure(spec, finding));
  const { known, unmatched } = matchBaseline(baseline.entries, excusable);
  // A source that didn't load hides findings, so their absence shows nothing.
  const stale = loaded ? unmatched.filter((entry) => looksFor(entry, settings)) : [];

  const updating = settings.updateBaseline && loaded;
  if (updating) {
    // With --op a finding may name only some of its operators, so the entry that it matched stays as it is.
    const kept = (settings.ops ? baseline.entries : unmatched).filter((entry) => !stale.includes(entry));
    const added = excusable.filter((finding) => !settings.ops || !known.has(finding)).map(entryOf);
    writeTextFile(path, formatBaseline([...kept, ...added]), file?.encoding);
  }
  const excused = updating ? new Set(excusable) : known;
  const findings = report.findings.filter((finding) => !excused.has(finding));
  if (!updating) findings.push(...staleFindings(baseline, stale));
  return { spec, report, findings, baselined: excused.size };
}

function unknownOperator(spec: Specification, ops: readonly string[] = []): string | undefined {
  return ops.find((op) => !spec.operators.has(op) && !spec.findings.some((finding) => finding.ops.includes(op)));
}

/** @throws FileError, UsageError */
export async function checkLoaded(spec: Specification, settings: CheckSettings = {}): Promise<Checked> {
  const { ops, maxRank, hints, onProgress } = settings;
  if (maxRank !== undefined && !(Number.isInteger(maxRank) && maxRank >= 0 && maxRank <= RANK_BOUND_LIMIT)) {
    throw new UsageError(`The highest rank must be a whole number from 0 to ${RANK_BOUND_LIMIT}.`);
  }
  const unknown = unknownOperator(spec, ops);
  // The operator may stand in the very file that failed to load, and then that failure is the answer.
  if (unknown !== undefined && !spec.findings.some((finding) => isLoadFailure(spec, finding))) {
    throw new UsageError(`There is no operator \`${unknown}\`.${didYouMean(unknown, spec.operators.keys())}`);
  }
  const against = settings.against === undefined ? undefined : await loadSource(settings.against, { onProgress });
  const isWord = settings.spelling ? await (await import('./spelling.js')).loadDictionary() : undefined;
  const { checkSpecification } = await import('../workspace/check.js');
  const report = checkSpecification(spec, { ops, maxRank, hints, against, isWord, onProgress });
  if (settings.baseline !== undefined) return applyBaseline(spec, report, settings.baseline, settings);
  return { spec, report, findings: report.findings, baselined: 0 };
}

/** Reads only what `ops` need, or everything if one is missing, to find the name that was meant. */
export async function loadOperators(
  path: string,
  ops?: readonly string[],
  onProgress?: OnProgress,
): Promise<Specification> {
  const spec = await loadSource(path, { ops, onProgress });
  return unknownOperator(spec, ops) === undefined ? spec : loadSource(path);
}

/** @throws FileError, UsageError */
export async function checkSource(path: string, settings: CheckSettings = {}): Promise<Checked> {
  return checkLoaded(await loadOperators(path, settings.ops, settings.onProgress), settings);
}
