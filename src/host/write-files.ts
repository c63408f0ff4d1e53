import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import writeFileAtomic from 'write-file-atomic';
import type { SourceFile } from '../base/source.js';
import { encode, PLAIN_UTF8 } from './encoding.js';
import { accessing, FileError } from './file-error.js';
import { readTextFile, type TextFile } from './files.js';

/**
 * Writes atomically: a reader sees the old file or the new one. Makes missing folders, keeps the file's mode, and
 * writes through a symbolic link. With `replaced`, the file that `text` was made from, it keeps that encoding, and
 * refuses if someone has saved the file since. @throws FileError
 */
export function writeTextFile(path: string, text: string, replaced?: TextFile): void {
  const encoding = replaced?.encoding ?? PLAIN_UTF8;
  accessing(path, 'written', () => {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) throw new FileError(path, "can't be written: it is not a regular file.");
    // A rename would replace a read-only file without complaint.
    if (old) fs.accessSync(path, fs.constants.W_OK);
    else fs.mkdirSync(dirname(path), { recursive: true });
    const expected = replaced && encode(replaced.text, encoding);
    const fill = (temporary: string): void => {
      // The library's own write takes a short one for success, so a disk that fills up would leave half a file.
      // This appends to its empty file, as some file systems write a truncated one out at once when it is closed.
      fs.writeFileSync(temporary, encode(text, encoding), { flag: 'a', flush: old !== undefined });
      // Last, so that nothing slow stands between this look and the rename.
      if (expected && !expected.equals(fs.readFileSync(path))) {
        throw new FileError(path, 'was changed while optable worked on it, so nothing was written. Run it again.');
      }
    };
    writeFileAtomic.sync(path, '', { tmpfileCreated: fill, fsync: false });
  });
}

/** Gives a file a new text in its own encoding, unless someone has saved another since it was read. @throws FileError */
export function replaceTextFile(old: SourceFile, text: string): void {
  writeTextFile(old.path, text, { ...readTextFile(old.path), text: old.text });
}

/** Writes files by their paths in `folder`, or none at all if one of them exists or can't be written. @throws FileError */
export function createFiles(folder: string, files: ReadonlyMap<string, string>): void {
  for (const name of files.keys()) {
    const path = join(folder, name);
    if (accessing(path, 'written', () => fs.lstatSync(path, { throwIfNoEntry: false }))) {
      throw new FileError(path, 'exists already, so nothing was written. Name another folder, or move the file away.');
    }
  }
  const made: string[] = [];
  try {
    for (const [name, text] of files) {
      const path = join(folder, name);
      const newFolder = accessing(path, 'written', () => fs.mkdirSync(dirname(path), { recursive: true }));
      made.push(newFolder ?? path);
      writeTextFile(path, text);
    }
  } catch (error) {
    // What was written would stand in the way of another try.
    for (const path of made) fs.rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Holds back Ctrl-C until `write` is done, so that the outputs agree with each other and no temporary file stays. */
export async function uninterrupted(write: () => void): Promise<void> {
  let received: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => {
    received = signal;
  };
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    write();
  } finally {
    // Signals are delivered between two turns of the event loop.
    await setImmediate();
    await setImmediate();
    for (const signal of SIGNALS) process.off(signal, hold);
    if (received) process.kill(process.pid, received);
  }
}
