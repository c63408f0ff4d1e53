import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { SourceFile } from '../base/source.js';
import { FileError, portablePath, readTextFile, SIZE_LIMITS, statOf, tooLarge } from './files.js';
import { findFiles, IGNORED, inFileOrder, type OnSkip } from './find-files.js';

/** Returns a file's canonical path, with links resolved. For a file that doesn't exist yet, its folder is resolved. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const folder = dirname(resolve(path));
    return folder === path ? path : join(realPath(folder), basename(path));
  }
}

/** Tells whether a search of `folder` would reach `path`: it is inside, and no name on the way is hidden or a backup. */
export function isListedIn(folder: string, path: string): boolean {
  const names = relative(folder, path).split(sep);
  return path.startsWith(join(folder, sep)) && !names.some((name) => IGNORED.test(name));
}

/**
 * Reads the file system, except that an editor's unsaved texts override the saved files. Each method @throws FileError
 */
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
    if (this.unsaved.size === 0) return findFiles(folder, pattern, onSkip);
    const saved = statOf(folder) ? findFiles(folder, pattern, onSkip) : [];
    const real = realPath(folder);
    const added = [...this.unsaved.keys()]
      .filter((path) => pattern.test(path) && isListedIn(real, path) && !statOf(path))
      .map((path) => portablePath(join(folder, relative(real, path))));
    return added.length > 0 ? inFileOrder([...saved, ...added]) : saved;
  }

  protected unsavedText(path: string): string | undefined {
    return this.unsaved.size > 0 ? this.unsaved.get(realPath(path)) : undefined;
  }
}

/**
 * Reads the files that a document includes. As in Bikeshed, paths are relative to the document's folder and can't leave
 * it.
 */
export class Includes {
  /** Each requested file by its path, or the reason why it could not be read. */
  readonly files = new Map<string, SourceFile | string>();

  constructor(
    private readonly document: string,
    private readonly disk: Disk = new Disk(),
  ) {}

  readonly read = (written: string): SourceFile | string => {
    const folder = dirname(this.document);
    const inFolder = relative(folder, resolve(folder, written));
    if (isAbsolute(inFolder) || inFolder.split(sep)[0] === '..')
      return "is outside the document's folder. Move it there";
    const path = join(folder, inFolder);
    const file = this.files.get(path) ?? this.readFile(path);
    this.files.set(path, file);
    return file;
  };

  private readFile(path: string): SourceFile | string {
    try {
      return this.disk.kindOf(path) === 'file'
        ? this.disk.read(path)
        : "doesn't exist. Give its path from the document's folder";
    } catch (cause) {
      if (!(cause instanceof FileError)) throw cause;
      return `can't be read: ${cause.message.replace(/\.$/, '')}`;
    }
  }
}
