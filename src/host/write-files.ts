import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import writeFileAtomic from 'write-file-atomic';
import { accessing, encodeLike, FileError } from './files.js';

interface Write {
  /**
   * Has a `text` if the new text was made from that one. The write then keeps the file's encoding, and is refused if
   * someone has saved the file since. A missing file counts as empty.
   */
  readonly file: { readonly path: string; readonly text?: string };
  readonly text: string | Buffer;
}

/**
 * Writes atomically: a reader sees the old file or the new one. Makes missing folders, keeps each file's mode, and
 * writes through a symbolic link. It writes all temporary files before it renames any into place, so that one failed
 * write leaves every file unchanged. @throws FileError
 */
export function writeFiles([write, ...others]: readonly Write[]): void {
  if (!write) return;
  const { file, text } = write;
  const { path } = file;
  accessing(path, 'written', () => {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) throw new FileError(path, "can't be written: it is not a regular file.");
    // A rename would replace a read-only file without complaint.
    if (old) fs.accessSync(path, fs.constants.W_OK);
    else fs.mkdirSync(dirname(path), { recursive: true });
    const readSaved = (): Buffer => (old && file.text !== undefined ? fs.readFileSync(path) : Buffer.alloc(0));
    const saved = readSaved();
    const fill = (temporary: string): void => {
      // write-file-atomic treats a partial write as success, so a full disk would leave half a file. It is therefore
      // given an empty text, and the real one is appended here. Appending avoids a truncation, after which some file
      // systems flush on close.
      const bytes = typeof text === 'string' ? encodeLike(saved, text) : text;
      fs.writeFileSync(temporary, bytes, { flag: 'a', flush: old !== undefined });
      // This comparison comes after the write, to leave little time for another save before the rename.
      if (!encodeLike(saved, file.text ?? '').equals(readSaved())) {
        throw new FileError(path, 'was changed while optable worked on it, so nothing was written. Run it again.');
      }
      writeFiles(others);
    };
    writeFileAtomic.sync(path, '', { tmpfileCreated: fill, fsync: false });
  });
}

/**
 * Removes the temporary files that a killed run left for `path`. One is named `path` plus a number, and holds a prefix
 * of `text`.
 */
function removeTemporaries(path: string, text: Write['text']): void {
  for (const entry of fs.readdirSync(dirname(path), { withFileTypes: true })) {
    const other = join(dirname(path), entry.name);
    const isTemporary = entry.isFile() && /^(.*)\.\d{4,10}$/.exec(other)?.[1] === path;
    if (isTemporary && String(text).startsWith(fs.readFileSync(other, 'utf8'))) fs.rmSync(other);
  }
}

/**
 * Creates files at their paths in `folder`, then runs `finish`, and returns the names of the files written. A file that
 * exists with the same text is skipped, since a killed run may have written it. If one exists with another text, or a
 * write or `finish` fails, no new file is left behind. @throws FileError
 */
export function createFiles(folder: string, files: ReadonlyMap<string, Write['text']>, finish?: () => void): string[] {
  const missing = [...files].filter(([name, text]) => {
    const path = join(folder, name);
    return accessing(path, 'written', () => {
      const stats = fs.lstatSync(path, { throwIfNoEntry: false });
      if (!stats || (stats.isFile() && fs.readFileSync(path).equals(Buffer.from(text)))) return !stats;
      throw new FileError(path, 'exists already, so nothing was written. Move it away, or use another folder.');
    });
  });
  const made: string[] = [];
  try {
    for (const [name, text] of missing) {
      const path = join(folder, name);
      accessing(path, 'written', () => {
        made.push(fs.mkdirSync(dirname(path), { recursive: true }) ?? path);
        removeTemporaries(path, text);
      });
      writeFiles([{ file: { path }, text }]);
    }
    finish?.();
  } catch (error) {
    for (const path of made) fs.rmSync(path, { recursive: true, force: true });
    throw error;
  }
  return missing.map(([name]) => name);
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Defers Ctrl-C until `write` is done, so that the outputs agree with each other and no temporary file is left. */
export async function uninterrupted(write: () => void): Promise<void> {
  let received: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => {
    received = signal;
  };
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    write();
  } finally {
    // Node delivers signals between turns of the event loop, so two turns must pass before the handlers are removed.
    await setImmediate();
    await setImmediate();
    for (const signal of SIGNALS) process.off(signal, hold);
    if (received) process.kill(process.pid, received);
  }
}
