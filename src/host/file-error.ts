import { UsageError } from '../base/errors.js';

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

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Runs a file operation, and turns a system error such as ENOENT into a `FileError` with a readable message. */
export function accessing<Result>(path: string, verb: 'read' | 'written', operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    throw new FileError(path, `can't be ${verb}: ${CAUSES.get(code) ?? (error as Error).message}.`);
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
