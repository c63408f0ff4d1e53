import { setImmediate, setTimeout } from 'node:timers/promises';
import { caches } from '../base/cache.js';
import { groupBy } from '../base/collections.js';
import { realPath } from '../host/disk.js';
import { DEFINITION_FILES } from '../host/load-source.js';
import { WatchedDisk } from '../host/watched-disk.js';
import { findSources } from './find-source.js';
import { type OpenFile, OpenFiles } from './open-files.js';
import type { Settings } from './settings.js';
import { Outdated, Source } from './source.js';

/** A run waits this long before it starts, so that messages which have already arrived are handled first. */
const SETTLE_MS = 1;
/** A check yields to the event loop after this long, so that new messages are handled. */
const SLICE_MS = 5;

/** Keeps the sources of the open files checked, one run at a time. */
export class Session {
  readonly open = new OpenFiles();
  private configured?: Promise<Settings>;
  /** The sources that are being checked, by real path. */
  private checked = new Map<string, Source>();
  /** For each open URI, its sources, and the record of the disk reads that found them. */
  private found = new Map<string, { readonly sources: readonly string[]; readonly disk: WatchedDisk }>();
  private changes = 0;
  private running?: Promise<void>;

  constructor(
    private readonly onChecked: () => void,
    private readonly onFailure: (error: unknown) => void,
    private readonly withCount: (job: () => Promise<void>) => Promise<void>,
  ) {}

  get sources(): Source[] {
    return [...this.checked.values()];
  }

  /** Cancels any run in progress, and starts another. */
  changed(): void {
    this.changes++;
    this.running ??= this.withCount(() => this.run());
  }

  /** Checks wait until the settings arrive, so that a finding which the settings would hide never appears briefly. */
  configure(settings: Promise<Settings>): void {
    this.configured = settings;
    this.changed();
  }

  /** Starts a run if a file has changed on disk without the editor telling us. */
  lookAtDisk(): void {
    if (this.running) return;
    const rested = [...this.found.values(), ...this.sources.flatMap(({ result }) => result ?? [])];
    if (rested.some(({ disk }) => disk.hasChanged())) this.changed();
  }

  /** Tells whether a file belongs to any source. This needs no check, so the answer is immediate. */
  covers(file: OpenFile): boolean {
    return this.sourcesOf(file).sources.length > 0 || this.sources.some((source) => source.hasRead(file.path));
  }

  /** Resolves once `sources` hold the results for the latest texts. */
  async settled(): Promise<void> {
    while (this.running) await this.running;
  }

  private async run(): Promise<void> {
    for (let done = -1; done !== this.changes; ) {
      done = this.changes;
      const wait = async (turn: Promise<void>): Promise<void> => {
        await turn;
        if (done !== this.changes) throw new Outdated();
      };
      let sliceEnd = 0;
      const pause = async (): Promise<void> => {
        if (performance.now() < sliceEnd) return;
        await wait(setImmediate());
        sliceEnd = performance.now() + SLICE_MS;
      };
      try {
        await wait(setTimeout(SETTLE_MS));
        await this.checkAll((await this.configured) ?? {}, pause);
        await wait(setImmediate());
        this.onChecked();
      } catch (error) {
        if (!(error instanceof Outdated)) this.onFailure(error);
      }
    }
    this.running = undefined;
  }

  private sourcesOf({ document, path }: OpenFile): { sources: readonly string[]; disk: WatchedDisk } {
    const known = this.found.get(document.uri);
    if (caches.enabled && known && !known.disk.hasChanged()) return known;
    const disk = new WatchedDisk(this.open.unsaved);
    return { sources: findSources(path, disk), disk };
  }

  private async checkAll(settings: Settings, pause: () => Promise<void>): Promise<void> {
    this.found = new Map(this.open.all.map((file) => [file.document.uri, this.sourcesOf(file)]));
    const owned = [...this.found].flatMap(([uri, { sources }]) => sources.map((path) => ({ uri, path })));
    // Folders are checked first, because a document that is linked from a folder uses that folder's baseline.
    const isFolder = ({ path }: { path: string }): number => Number(DEFINITION_FILES.test(path));
    owned.sort((a, b) => isFolder(b) - isFolder(a));
    const checked = new Map<string, Source>();
    for (const [real, files] of groupBy(owned, ({ path }) => realPath(path))) {
      const [first] = files;
      const links = (other: Source): boolean => Boolean(isFolder(other) && other.result?.disk.hasRead(real));
      const folder = isFolder(first) ? undefined : [...checked.values()].find(links)?.path;
      const known = this.checked.get(real);
      const source = known && known.folder === folder ? known : new Source(first.path, folder);
      source.uris = files.map(({ uri }) => uri);
      // The source is stored before its check, so that the next run reuses its proofs even if this one is cancelled.
      this.checked.set(real, source);
      checked.set(real, source);
      await source.update(this.open.unsaved, settings, pause);
    }
    this.checked = checked;
  }
}
