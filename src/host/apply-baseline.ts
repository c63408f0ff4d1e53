import type { CheckOptions } from '../base/public-data.js';
import { ruleNamed } from '../findings/registry/index.js';
import type { Checked, Report } from '../model/report.js';
import { isLoaded, type Specification } from '../model/specification.js';
import {
  type BaselineEntry,
  entryOf,
  formatBaseline,
  matchBaseline,
  parseBaseline,
  staleFindings,
} from './baseline.js';
import { FileError } from './file-error.js';
import { readTextFile, statOf } from './files.js';
import { writeTextFile } from './write-files.js';

type Settings = CheckOptions & { readonly updateBaseline?: boolean };

/** Whether this run would have made the entry's finding, were its cause still there. */
function looksFor({ rule, ops }: BaselineEntry, settings: Settings): boolean {
  const option = ruleNamed(rule)?.onlyWith;
  if (option && !settings[option]) return false;
  return !settings.ops || (ops.length > 0 && ops.every((op) => settings.ops?.includes(op)));
}

/** Takes the findings that the baseline at `path` knows out of those that count, or else updates it. @throws FileError */
export function applyBaseline(spec: Specification, report: Report, path: string, settings: Settings): Checked {
  const exists = statOf(path) !== undefined;
  if (!exists && !settings.updateBaseline) {
    throw new FileError(path, 'there is no such baseline. To write it, run `check` with --update-baseline.');
  }
  const file = exists ? readTextFile(path) : undefined;
  const baseline = parseBaseline(file ?? { path, text: '' });
  const excusable = report.findings.filter(({ severity, loadFailure }) => severity !== 'hint' && !loadFailure);
  const { known, unmatched } = matchBaseline(baseline.entries, excusable);
  // A source that didn't load hides findings, so their absence shows nothing.
  const stale = isLoaded(spec) ? unmatched.filter((entry) => looksFor(entry, settings)) : [];

  const updating = settings.updateBaseline && isLoaded(spec);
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
