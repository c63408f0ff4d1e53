import type { Finding } from '../findings/finding.js';
import { applyBaseline } from '../host/apply-baseline.js';
import { checkSource } from '../host/check-source.js';
import { realPath } from '../host/disk.js';
import { describeFailure, FileError } from '../host/files.js';
import { WatchedDisk } from '../host/watched-disk.js';
import type { Checked } from '../model/report.js';
import { isEmpty, type Specification } from '../model/specification.js';
import { Workspace } from '../workspace/workspace.js';
import { findBaseline } from './find-source.js';
import type { Settings } from './settings.js';

/** This is thrown to cancel a check when a newer edit has arrived. */
export class Outdated extends Error {}

export interface Result {
  readonly disk: WatchedDisk;
  readonly settings: Settings;
  readonly spec?: Specification;
  readonly findings: readonly Finding[];
  /** The error message, if the source could not be read and `spec` is absent. */
  readonly failure?: string;
  /** The message to show if the baseline could not be used. */
  readonly warning?: string;
}

/** A definitions folder or a document that is kept checked while one of its files is open. */
export class Source {
  /** The URIs of the open files that belong to this source. */
  uris: readonly string[] = [];
  result?: Result;
  /** Until a document has declared an operator, it may be an unrelated specification, so its findings are not shown. */
  hasHadOperators = false;
  /** The disk reads of the last check that finished, and of the last one that started. */
  private disks: readonly (WatchedDisk | undefined)[] = [];
  private readonly workspace = new Workspace({ followsEdits: true });

  /** @param folder The path of the optable.yaml that links this document, if any. */
  constructor(
    readonly path: string,
    readonly folder?: string,
  ) {}

  hasRead(path: string): boolean {
    return this.disks.some((disk) => disk?.hasRead(path));
  }

  /** Returns the problems to show as pop-up messages, because no diagnostic in an open file would show them. */
  warnings(openPaths: ReadonlyMap<string, unknown>): string[] {
    const { spec, findings = [], warning } = this.result ?? {};
    const isUnseen = spec?.kind === 'definitions' && !openPaths.has(realPath(this.path));
    const failure =
      isUnseen && findings.find(({ loadFailure, span }) => loadFailure && span.file.path === spec.file.path);
    return [warning, failure && `${this.path} has an error. ${failure.message}`].flatMap((text) => text || []);
  }

  /** Checks the source again if the settings or any file that it read have changed. @throws Outdated */
  async update(unsaved: ReadonlyMap<string, string>, settings: Settings, pause: () => Promise<void>): Promise<void> {
    if (this.result?.settings === settings && !this.result.disk.hasChanged()) return;
    const disk = new WatchedDisk(unsaved);
    this.disks = [this.result?.disk ?? this.disks[0], disk];
    // The old result is dropped now, because its spans move to the new text even if this check is cancelled.
    this.result = undefined;
    try {
      const { path, workspace } = this;
      const checked = await checkSource(path, { ...settings, baseline: undefined, disk, pause, workspace });
      workspace.sweep();
      this.hasHadOperators ||= !isEmpty(checked.spec);
      this.result = { disk, settings, spec: checked.spec, ...this.afterBaseline(checked, settings, disk) };
    } catch (error) {
      if (error instanceof Outdated) throw error;
      this.result = { disk, settings, findings: [], failure: describeFailure(error) };
    }
  }

  private afterBaseline(checked: Checked, settings: Settings, disk: WatchedDisk): Pick<Result, 'findings' | 'warning'> {
    const { spec, report } = checked;
    const { baseline, ...others } = settings;
    const path = baseline ?? findBaseline(this.folder ?? this.path, disk);
    if (!path) return { findings: report.findings };
    try {
      const { findings } = applyBaseline(spec, report, path, { ...others, disk });
      // A baseline that was found by search, or that belongs to a linked folder, may hold another source's entries.
      // Those would be reported as stale, so stale entries are reported only for an explicit baseline.
      if (baseline && !this.folder) return { findings };
      return { findings: findings.filter((finding) => report.findings.includes(finding)) };
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      return { findings: report.findings, warning: `${error.message} Until then, every finding is shown.` };
    }
  }
}
