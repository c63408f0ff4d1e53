import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { SourceFile } from '../base/source.js';
import { Disk } from './disk.js';
import { FileError } from './file-error.js';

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
