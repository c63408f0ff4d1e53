import type { CheckOptions } from '../base/public-data.js';
import type { Sandbox } from '../engine/code/session.js';
import type { Checked } from '../model/report.js';
import type { Specification } from '../model/specification.js';
import { Workspace } from '../workspace/workspace.js';
import { Disk } from './disk.js';
import { portablePath } from './files.js';
import { type LoadOptions, loadSource } from './load-source.js';

/** QuickJS is loaded only when there is code to run. */
export const sandbox: Sandbox = async (work) => (await import('./sandbox.js')).inSandbox(work);

export interface CheckSettings extends CheckOptions, Pick<LoadOptions, 'disk' | 'workspace'> {
  readonly updateBaseline?: boolean;
  /** This is awaited between operators. To cancel the check, throw from it. */
  readonly pause?: () => Promise<void>;
}

/** @throws FileError, UsageError */
export async function checkLoaded(loaded: Specification, settings: CheckSettings = {}): Promise<Checked> {
  const { support, baseline, disk = new Disk(), workspace = new Workspace() } = settings;
  let spec = loaded;
  if (support !== undefined) {
    const { notSupported } = await import('../rules/not-supported.js');
    spec = { ...spec, findings: [...spec.findings, ...notSupported(spec, disk.read(support))] };
  }
  const against = settings.against === undefined ? undefined : await loadSource(settings.against, { disk, workspace });
  const dictionary = settings.spelling ? await (await import('./spelling.js')).loadDictionary() : undefined;
  const report = await workspace.check(spec, { ...settings, against, dictionary, sandbox });
  if (baseline === undefined) return { spec, report, findings: report.findings, baselined: 0 };
  const { applyBaseline } = await import('./apply-baseline.js');
  return applyBaseline(spec, report, baseline, settings);
}

/** @throws FileError, UsageError */
export async function checkSource(path: string, settings: CheckSettings = {}): Promise<Checked> {
  const { ops, disk, workspace = new Workspace() } = settings;
  const skipped = new Set<string>();
  const onSkip = (file: string): void => void skipped.add(portablePath(file));
  const spec = await loadSource(path, { ops, disk, onSkip, workspace });
  const checked = await checkLoaded(spec, { ...settings, workspace });
  return skipped.size > 0 ? { ...checked, skipped: [...skipped].sort() } : checked;
}
