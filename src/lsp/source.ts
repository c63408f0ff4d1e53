import type { Finding } from '../findings/finding.js';
import { applyBaseline } from '../host/apply-baseline.js';
import { checkSource } from '../host/check-source.js';
import { realPath } from '../host/disk.js';
import { describeFailure, FileError } from '../host/file-error.js';
import type { Checked } from '../model/report.js';
import { isEmpty, type Specification } from '../model/specification.js';
import { Workspace } from '../workspace/workspace.js';
import { findBaseline } from './find-source.js';
import type { Settings } from './settings.js';
import { WatchedDisk } from './watched-disk.js';

/** Thrown into work that a newer edit has outdated. */
export class Outdated extends Error {}

export interface Result {
  readonly disk: WatchedDisk;
  readonly settings: Settings;
  readonly spec?: Specification;
  readonly findings: readonly Finding[];
  /** Why there is no `spec`. */
  readonly failure?: string;
  /** Why the baseline was not used. */
  readonly warning?: string;
}

/** A definitions folder or a document, for as long as one of its files is open. */
export class Source {
  /** The open files that led to it. */
  uris: readonly string[] = [];
  result?: Result;
  /** Until then, a document may be about anything else. */
  hasHadOperators = false;
  /** Those of the last check that ended, and of the last that began. */
  private disks: readonly (WatchedDisk | undefined)[] = [];
  private readonly workspace = new Workspace({ followsEdits: true });

  /** @param folder The optable.yaml that links this document. */
  constructor(
    readonly path: string,
    readonly folder?: string,
  ) {}

  hasRead(path: string): boolean {
    return this.disks.some((disk) => disk?.hasRead(path));
  }

  /** What the user should be told, as no diagnostic of an open file shows it. */
  warnings(openPaths: ReadonlyMap<string, unknown>): string[] {
    const { spec, findings = [], warning } = this.result ?? {};
    const isUnseen = spec?.kind === 'definitions' && !openPaths.has(realPath(this.path));
    const failure =
      isUnseen && findings.find(({ loadFailure, span }) => loadFailure && span.file.path === spec.file.path);
    return [warning, failure && `${this.path} has an error. ${failure.message}`].flatMap((text) => text || []);
  }

  /** Checks it again if anything that it rests on has changed. @throws Outdated */
  async update(unsaved: ReadonlyMap<string, string>, settings: Settings, pause: () => Promise<void>): Promise<void> {
    if (this.result?.settings === settings && !this.result.disk.hasChanged()) return;
    const disk = new WatchedDisk(unsaved);
    this.disks = [this.result?.disk ?? this.disks[0], disk];
    // The workspace may reuse the last result's parts, even in a run that is given up.
    this.result = undefined;
    try {
      const checked = await checkSource(this.path, { ...settings, baseline: undefined, disk, pause }, this.workspace);
      this.workspace.sweep();
      this.hasHadOperators ||= !isEmpty(checked.spec);
      this.result = { disk, settings, spec: checked.spec, ...this.afterBaseline(checked, settings, disk) };
    } catch (error) {
      if (error instanceof Outdated) throw error;
      this.result = { disk, settings, findings: [], failure: describeFailure(error) };
    }
  }

  private afterBaseline(
    { spec, report }: Checked,
    { baseline, ...settings }: Settings,
    disk: WatchedDisk,
  ): Pick<Result, 'findings' | 'warning'> {
    const path = baseline ?? findBaseline(this.folder ?? this.path, disk);
    if (!path) return { findings: report.findings };
    try {
      const { findings } = applyBaseline(spec, report, path, { ...settings, disk });
      // One that was only found, or is a folder's, may hold another source's entries, and those are not stale.
      return {
        findings: baseline && !this.folder ? findings : findings.filter((finding) => report.findings.includes(finding)),
      };
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      return { findings: report.findings, warning: `${error.message} Until then, every finding is shown.` };
    }
  }
}
