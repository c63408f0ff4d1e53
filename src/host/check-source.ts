import type { OnProgress } from '../base/progress.js';
import type { CheckOptions } from '../base/public-data.js';
import type { Checked } from '../model/report.js';
import type { Specification } from '../model/specification.js';
import { Workspace } from '../workspace/workspace.js';
import type { Disk } from './disk.js';
import { portablePath } from './files.js';
import { loadOperators, loadSource } from './load-source.js';

export interface CheckSettings extends CheckOptions {
  readonly updateBaseline?: boolean;
  readonly onProgress?: OnProgress;
  readonly disk?: Disk;
  /** This is awaited between operators. To cancel the check, throw from it. */
  readonly pause?: () => Promise<void>;
}

/** @throws FileError, UsageError */
export async function checkLoaded(
  spec: Specification,
  settings: CheckSettings = {},
  workspace: Workspace = new Workspace(),
): Promise<Checked> {
  const { ops, maxRank, hints, baseline, onProgress, disk, pause } = settings;
  const against =
    settings.against === undefined ? undefined : await loadSource(settings.against, { onProgress, disk }, workspace);
  const dictionary = settings.spelling ? await (await import('./spelling.js')).loadDictionary() : undefined;
  const report = await workspace.check(spec, { ops, maxRank, hints, against, dictionary, onProgress, pause });
  if (baseline === undefined) return { spec, report, findings: report.findings, baselined: 0 };
  const { applyBaseline } = await import('./apply-baseline.js');
  return applyBaseline(spec, report, baseline, settings);
}

/** @throws FileError, UsageError */
export async function checkSource(
  path: string,
  settings: CheckSettings = {},
  workspace: Workspace = new Workspace(),
): Promise<Checked> {
  const { ops, onProgress, disk } = settings;
  const skipped = new Set<string>();
  const onSkip = (file: string): void => void skipped.add(portablePath(file));
  const spec = await loadOperators(path, { ops, onProgress, disk, onSkip }, workspace);
  const checked = await checkLoaded(spec, settings, workspace);
  return skipped.size > 0 ? { ...checked, skipped: [...skipped].sort() } : checked;
}
