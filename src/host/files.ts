import * as fs from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import type { SourceFile } from '../base/source.js';
import { type Encoding, encode, encodingOf, PLAIN_UTF8 } from './encoding.js';
import { accessing, errorCode, FileError } from './file-error.js';

const MIB = 2 ** 20;

/** In bytes. A large definition is 10 KiB, and a large document half a MiB. */
export const SIZE_LIMITS = { definition: MIB, document: 16 * MIB } as const;

export interface TextFile extends SourceFile {
  readonly encoding: Encoding;
}

/** Findings and baselines must read the same on every system. */
export function portablePath(path: string): string {
  return path.split(sep).join('/');
}

/** Follows links. Gives undefined where nothing is there. */
export function statOf(path: string): fs.Stats | undefined {
  return accessing(path, 'read', () => fs.statSync(path, { throwIfNoEntry: false }));
}

const block = Buffer.allocUnsafe(2 ** 16);

/** Reads in blocks, because a pipe or a device doesn't tell its size. */
function readBytes(path: string, limit: number): Buffer {
  const descriptor = fs.openSync(path, 'r');
  try {
    const blocks: Buffer[] = [];
    for (let size = 0; size <= limit; ) {
      const count = fs.readSync(descriptor, block);
      if (count === 0) return Buffer.concat(blocks);
      blocks.push(Buffer.from(block.subarray(0, count)));
      size += count;
    }
    throw new FileError(path, `is larger than the limit of ${limit / MIB} MiB. Check that it is the right file.`);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** `encode(text, encoding)` gives back exactly the bytes that were read. @throws FileError */
export function readTextFile(path: string, limit: number = SIZE_LIMITS.document): TextFile {
  const bytes = accessing(path, 'read', () => readBytes(path, limit));
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding.charset).decode(bytes);
  const replaced = text.indexOf('\uFFFD');
  if (replaced >= 0 && !encode(text, encoding).equals(bytes)) {
    const line = text.slice(0, replaced).split('\n').length;
    throw new FileError(path, `line ${line} is not valid ${encoding.charset.toUpperCase()}. Save the file as UTF-8.`);
  }
  return { path: portablePath(path), text, encoding };
}

function keepOwnerAndMode(descriptor: number, { uid, gid, mode }: fs.Stats): void {
  try {
    fs.fchownSync(descriptor, uid, gid);
  } catch (error) {
    // Only the superuser may give a file away.
    if (errorCode(error) !== 'EPERM' && errorCode(error) !== 'EINVAL') throw error;
  }
  fs.fchmodSync(descriptor, mode & 0o7777);
}

function replace(path: string, bytes: Buffer, old: fs.Stats | undefined): void {
  const temporary = join(dirname(path), `.${basename(path).slice(0, 64)}.${process.pid}.tmp`);
  fs.rmSync(temporary, { force: true });
  const descriptor = fs.openSync(temporary, 'wx');
  try {
    try {
      if (old) keepOwnerAndMode(descriptor, old);
      fs.writeFileSync(descriptor, bytes);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(temporary, path);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/**
 * Writes atomically: a reader sees the old file or the new one. Makes missing folders, keeps the file's mode, and
 * writes through a symbolic link. @throws FileError
 */
export function writeTextFile(path: string, text: string, encoding: Encoding = PLAIN_UTF8): void {
  accessing(path, 'written', () => {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) throw new FileError(path, "can't be written: it is not a regular file.");
    // A rename would replace a read-only file without complaint.
    if (old) fs.accessSync(path, fs.constants.W_OK);
    else fs.mkdirSync(dirname(path), { recursive: true });
    replace(old ? fs.realpathSync(path) : path, encode(text, encoding), old);
  });
}

/** Writes files by their paths in `folder`, or none at all if one of them exists. @throws FileError */
export function createFiles(folder: string, files: ReadonlyMap<string, string>): void {
  for (const name of files.keys()) {
    const path = join(folder, name);
    if (accessing(path, 'written', () => fs.lstatSync(path, { throwIfNoEntry: false }))) {
      throw new FileError(path, 'exists already, so nothing was written. Name another folder, or move the file away.');
    }
  }
  for (const [name, text] of files) writeTextFile(join(folder, name), text);
}
