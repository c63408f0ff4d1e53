import { join } from 'node:path';
import type { SourceFile } from '../base/source.js';
import { Disk, realPath } from './disk.js';
import { statOf } from './files.js';
import { entriesOf, IGNORED, type OnSkip } from './find-files.js';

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

  /** Records the result of `look`, which `hasChanged` will call again. */
  watch(key: string, look: () => unknown): void {
    if (!this.looks.has(key)) this.looks.set(key, { look, answer: answerOf(look) });
  }
}
