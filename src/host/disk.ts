import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { remember } from '../base/collections.js';
import type { SourceFile } from '../base/source.js';
import type { ReadInclude } from '../read/bikeshed/markup/expand.js';
import type { Included } from '../workspace/workspace.js';
import { FileError, portablePath, readTextFile, SIZE_LIMITS, statOf, tooLarge } from './files.js';
import { findFiles, IGNORED, type OnSkip } from './find-files.js';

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

/**
 * Returns a reader of the files that a document includes. As in Bikeshed, paths are relative to the document's folder
 * and can't leave it. `files` receives each file that is requested.
 */
export function includeReader(document: string, disk: Disk = new Disk(), files: Included = new Map()): ReadInclude {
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
