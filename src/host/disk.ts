import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { remember } from '../base/collections.js';
import type { SourceFile } from '../base/source.js';
import type { ReadInclude } from '../read/bikeshed/markup/expand.js';
import { FileError, portablePath, readTextFile, SIZE_LIMITS, statOf, tooLarge } from './files.js';
import { entriesOf, findFiles, IGNORED, type OnSkip } from './find-files.js';

/** Returns a file's canonical path, with links resolved. For a file that doesn't exist yet, its folder is resolved. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const folder = dirname(resolve(path));
    return folder === path ? path : join(realPath(folder), basename(path));
  }
}

/** Gives a path as seen from `folder`, or undefined if it lies outside that folder. */
export function pathInside(folder: string, path: string): string | undefined {
  const inside = portablePath(relative(folder, path));
  return /^\.\.(\/|$)/.test(inside) || isAbsolute(inside) ? undefined : inside;
}

/** Tells whether a search of `folder` would reach `path`: it is inside, and no name on the way is hidden or a backup. */
export function isListedIn(folder: string, path: string): boolean {
  const names = pathInside(folder, path)?.split('/');
  return names !== undefined && !names.some((name) => IGNORED.test(name));
}

/** Reads the file system, but an editor's unsaved texts override the saved files. Each method @throws FileError */
export class Disk {
  /** @param unsaved The unsaved texts by real path. Such a file need not exist on disk. */
  constructor(private readonly unsaved: ReadonlyMap<string, string> = new Map()) {}

  kindOf(path: string): 'file' | 'folder' | 'other' | undefined {
    if (this.unsavedText(path) !== undefined) return 'file';
    const stats = statOf(path);
    if (stats?.isDirectory()) return 'folder';
    return stats && (stats.isFile() ? 'file' : 'other');
  }

  read(path: string, limit: number = SIZE_LIMITS.document): SourceFile {
    const text = this.unsavedText(path);
    if (text === undefined) return readTextFile(path, limit);
    if (Buffer.byteLength(text) > limit) throw tooLarge(path, limit);
    return { path: portablePath(path), text };
  }

  /** Lists the files at any depth whose names match, including those that are not saved yet. */
  find(folder: string, pattern: RegExp, onSkip?: OnSkip): string[] {
    const real = realPath(folder);
    const added = [...this.unsaved.keys()]
      .filter((path) => pattern.test(path) && isListedIn(real, path) && !statOf(path))
      .map((path) => portablePath(join(folder, relative(real, path))));
    const saved = added.length > 0 && !statOf(folder) ? [] : findFiles(folder, pattern, onSkip);
    // This key gives the order of `findFiles`, in which the files of each folder stay together.
    const keyOf = (path: string): string => path.replaceAll('/', '\0');
    return [...saved, ...added].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  }

  /** Reads the matching files, and returns them by their paths relative to `folder`. */
  readFolder(folder: string, pattern: RegExp): Map<string, SourceFile> {
    return new Map(this.find(folder, pattern).map((path) => [portablePath(relative(folder, path)), this.read(path)]));
  }

  protected unsavedText(path: string): string | undefined {
    return this.unsaved.size > 0 ? this.unsaved.get(realPath(path)) : undefined;
  }
}

function stampOf(path: string): string {
  const stats = statOf(path);
  return [stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs].join();
}

/** Returns the result of a read as a string. An error counts as a result, so that its going away is seen as a change. */
function answerOf(look: () => unknown): string {
  try {
    return String(look());
  } catch (error) {
    return String(error);
  }
}

/**
 * A `Disk` that records each read, so that it can tell later whether any result has changed. Native file watchers would
 * miss a folder that is replaced, and don't work on most network drives.
 */
export class WatchedDisk extends Disk {
  private readonly looks = new Map<string, { readonly look: () => unknown; readonly answer: string }>();
  private readonly paths = new Set<string>();

  override kindOf(path: string): ReturnType<Disk['kindOf']> {
    this.watch(`kind ${path}`, () => super.kindOf(path));
    return super.kindOf(path);
  }

  override read(path: string, limit?: number): SourceFile {
    this.paths.add(realPath(path));
    this.watch(`text ${path}`, () => this.unsavedText(path) ?? stampOf(path));
    return super.read(path, limit);
  }

  override find(folder: string, pattern: RegExp, onSkip?: OnSkip): string[] {
    this.watch(`find ${pattern} ${folder}`, () => super.find(folder, pattern));
    return super.find(folder, pattern, onSkip);
  }

  /** Lists the saved files directly in a folder whose names match. @throws FileError */
  list(folder: string, pattern: RegExp): string[] {
    const look = (): string[] =>
      entriesOf(folder).flatMap(({ name }) => (pattern.test(name) && !IGNORED.test(name) ? join(folder, name) : []));
    this.watch(`list ${pattern} ${folder}`, look);
    return look();
  }

  hasRead(path: string): boolean {
    return this.paths.has(realPath(path));
  }

  hasChanged(): boolean {
    return [...this.looks.values()].some(({ look, answer }) => answerOf(look) !== answer);
  }

  private watch(key: string, look: () => unknown): void {
    if (!this.looks.has(key)) this.looks.set(key, { look, answer: answerOf(look) });
  }
}

/**
 * Returns a reader of the files that a document includes. As in Bikeshed, paths are relative to the document's folder
 * and can't leave it. `files` receives each requested file by its path, or the reason why it could not be read.
 */
export function includeReader(
  document: string,
  disk: Disk = new Disk(),
  files: Map<string, SourceFile | string> = new Map(),
): ReadInclude {
  const folder = dirname(document);
  const read = (path: string): SourceFile | string => {
    try {
      return disk.kindOf(path) === 'file' ? disk.read(path) : "doesn't exist. Give its path from the document's folder";
    } catch (cause) {
      if (!(cause instanceof FileError)) throw cause;
      return `can't be read: ${cause.message.replace(/\.$/, '')}`;
    }
  };
  return (written) => {
    const path = pathInside(folder, resolve(folder, written));
    if (path === undefined) return "is outside the document's folder. Move it there";
    return remember(files, join(folder, path), () => read(join(folder, path)));
  };
}
