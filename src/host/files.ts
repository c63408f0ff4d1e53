import * as fs from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UsageError } from '../base/errors.js';
import type { SourceFile } from '../base/source.js';

/** A file can't be read or written. The message names the file and, unless that is obvious, says what to do. */
export class FileError extends Error {
  override readonly name = 'FileError';

  constructor(
    readonly path: string,
    problem: string,
  ) {
    super(`${path}: ${problem}`);
  }
}

const CAUSES: ReadonlyMap<string, string> = new Map([
  ['ENOENT', 'there is no such file or folder. Check the path'],
  ['EACCES', 'permission is denied. Check its mode and owner'],
  ['EPERM', 'permission is denied. Check its mode and owner'],
  ['EROFS', 'the file system is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EISDIR', 'it is a folder, where a file is needed'],
  ['ENOTDIR', 'a part of the path is a file, where a folder is needed'],
  ['EEXIST', 'a file is in the way'],
  ['ELOOP', 'its symbolic links form a cycle. Remove one of them'],
  ['ENAMETOOLONG', 'the name is too long'],
]);

/** Runs a file operation, and turns a system error such as ENOENT into a `FileError` with a readable message. */
export function accessing<Result>(path: string, verb: 'read' | 'written', operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new FileError(path, `can't be ${verb}: ${CAUSES.get(code) ?? message}.`);
  }
}

export function describeFailure(error: unknown): string {
  if (error instanceof FileError || error instanceof UsageError) return error.message;
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof RangeError && message.includes('call stack')) {
    return 'The input is nested too deeply to be read. Flatten its most deeply nested part.';
  }
  return `optable itself failed: ${message}. Please report this with the input; OPTABLE_DEBUG=1 shows where it happened.`;
}

const MIB = 2 ** 20;

/** The limits are in bytes. For scale, a large definition is 10 KiB, and a large document is half a MiB. */
export const SIZE_LIMITS = { definition: MIB, document: 16 * MIB, calls: 256 * MIB } as const;

/** YAML allows UTF-16 without a byte order mark. Such a file is recognised by a zero in one of its first two bytes. */
export function charsetOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  const [first, second] = bytes;
  if (first && second === 0) return 'utf-16le';
  return first === 0 && second ? 'utf-16be' : (getBOMEncoding(bytes) ?? 'utf-8');
}

export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, charsetOf(bytes));
}

/** Encodes a text in the charset of `saved`, and with a byte order mark if that has one. */
export function encodeLike(saved: Uint8Array, text: string): Buffer {
  const charset = charsetOf(saved);
  const bytes = Buffer.from(getBOMEncoding(saved) ? `\uFEFF${text}` : text, charset === 'utf-8' ? 'utf8' : 'utf16le');
  return charset === 'utf-16be' ? bytes.swap16() : bytes;
}

/** Uses forward slashes, so that findings and baselines are the same on every operating system. */
export function portablePath(path: string): string {
  return path.split(sep).join('/');
}

/** Follows symbolic links, and returns undefined if the path does not exist. */
export function statOf(path: string): fs.Stats | undefined {
  return accessing(path, 'read', () => fs.statSync(path, { throwIfNoEntry: false }));
}

export function tooLarge(path: string, limit: number): FileError {
  return new FileError(path, `is larger than the limit of ${limit / MIB} MiB. Check that it is the right file.`);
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
    throw tooLarge(path, limit);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Reads and decodes a file. Encoding the text again gives exactly the bytes that were read. @throws FileError */
export function readTextFile(path: string, limit: number = SIZE_LIMITS.document): SourceFile {
  const bytes = accessing(path, 'read', () => readBytes(path, limit));
  const text = decode(bytes);
  const replaced = text.indexOf('\uFFFD');
  if (replaced >= 0 && !encodeLike(bytes, text).equals(bytes)) {
    const line = text.slice(0, replaced).split(/\r\n?|\n/).length;
    throw new FileError(path, `line ${line} is not valid ${charsetOf(bytes).toUpperCase()}. Save the file as UTF-8.`);
  }
  return { path: portablePath(path), text };
}

/** The path of something that ships with optable, such as `templates`. */
export function packagePath(name: string): string {
  // The root is found by its package.json, because this module's depth differs between src/ (in tests) and dist/.
  let root = import.meta.dirname;
  while (!fs.existsSync(join(root, 'package.json')) && dirname(root) !== root) root = dirname(root);
  return join(root, name);
}
