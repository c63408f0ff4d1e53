import * as fs from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { SourceFile } from '../base/source.js';
import { decode, type Encoding, encode, encodingOf } from './encoding.js';
import { accessing, FileError } from './file-error.js';

const MIB = 2 ** 20;

/** The limits are in bytes. For scale, a large definition is 10 KiB, and a large document is half a MiB. */
export const SIZE_LIMITS = { definition: MIB, document: 16 * MIB } as const;

export interface TextFile extends SourceFile {
  readonly encoding: Encoding;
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

/** Reads and decodes a file. `encode(text, encoding)` gives back exactly the bytes that were read. @throws FileError */
export function readTextFile(path: string, limit: number = SIZE_LIMITS.document): TextFile {
  const bytes = accessing(path, 'read', () => readBytes(path, limit));
  const encoding = encodingOf(bytes);
  const text = decode(bytes);
  const replaced = text.indexOf('\uFFFD');
  if (replaced >= 0 && !encode(text, encoding).equals(bytes)) {
    const line = text.slice(0, replaced).split(/\r\n?|\n/).length;
    throw new FileError(path, `line ${line} is not valid ${encoding.charset.toUpperCase()}. Save the file as UTF-8.`);
  }
  return { path: portablePath(path), text, encoding };
}

/** Searches upwards for package.json, because this module's depth differs between src/ (in tests) and dist/. */
function packageRoot(): string {
  let folder = import.meta.dirname;
  while (!fs.existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

/** The path of something that ships with optable, such as `templates`. */
export function packagePath(name: string): string {
  return join(packageRoot(), name);
}
