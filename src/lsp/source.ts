import { isDeepStrictEqual } from 'node:util';
import { present } from '../base/wording.js';
import type { Finding } from '../findings/finding.js';
import { applyBaseline } from '../host/apply-baseline.js';
import { checkSource } from '../host/check-source.js';
import { realPath } from '../host/disk.js';
import { describeFailure } from '../host/files.js';
import { WatchedDisk } from '../host/watched-disk.js';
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
  /** Says why the source could not be read or, if there is a `spec`, why its baseline could not be used. */
  readonly failure?: string;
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
    if (!this.result?.spec) return [];
    const { spec, findings, failure } = this.result;
    const isUnseen = spec.kind === 'definitions' && !openPaths.has(realPath(this.path));
    const error =
      isUnseen && findings.find(({ loadFailure, span }) => loadFailure && span.file.path === spec.file.path);
    return present(
      failure && `${failure} Until then, every finding is shown.`,
      error && `${this.path} has an error. ${error.message}`,
    );
  }

  /** Checks the source again if the settings or any file that it read have changed. @throws Outdated */
  async update(unsaved: ReadonlyMap<string, string>, settings: Settings, pause: () => Promise<void>): Promise<void> {
    if (this.result && isDeepStrictEqual(this.result.settings, settings) && !this.result.disk.hasChanged()) return;
    const disk = new WatchedDisk(unsaved);
    this.disks = [this.result?.disk ?? this.disks[0], disk];
    // The old result is dropped now, because its spans move to the new text even if this check is cancelled.
    this.result = undefined;
    const { path, folder, workspace } = this;
    const options = { ...settings, baseline: undefined, disk, pause, workspace };
    let result: Result = { disk, settings, findings: [] };
    try {
      const { spec, report } = await checkSource(path, options);
      workspace.sweep();
      this.hasHadOperators ||= !isEmpty(spec);
      result = { ...result, spec, findings: report.findings };
      const baseline = settings.baseline ?? findBaseline(folder ?? path, disk);
      const { findings } = baseline ? applyBaseline(spec, report, baseline, options) : report;
      // A baseline that was found by search, or that belongs to a linked folder, may hold another source's entries.
      // Those would be reported as stale, so stale entries are reported only for an explicit baseline.
      const showsStale = settings.baseline && !folder;
      this.result = { ...result, findings: findings.filter(({ rule }) => showsStale || rule !== 'stale-baseline') };
    } catch (error) {
      if (error instanceof Outdated) throw error;
      this.result = { ...result, failure: describeFailure(error) };
    }
  }
}
