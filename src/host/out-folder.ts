import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { dirname, extname, join, sep } from 'node:path';
import { accessing, FileError } from './file-error.js';
import { statOf } from './files.js';
import { writeTextFile } from './write-files.js';

/** It is copied from the package and not committed, so it is never called stale. */
export const PLAYGROUND = 'playground.js';

/** Records each table's file with a digest. A file is removed only if it is still exactly what optable wrote. */
const MANIFEST = '.optable-files';
const MANIFEST_HEAD = '# optable files, format 1. `optable render` removes one of these once its table is gone.';
const MANIFEST_LINE = /^([0-9a-f]{16}) (tables\/[^/\\]+)$/;

export interface Change {
  /** From the output folder. */
  readonly name: string;
  readonly state: 'missing' | 'differs' | 'left over';
  /** Absent for a file to remove. */
  readonly text?: string;
  /** It would replace a file that optable didn't write. */
  readonly foreign?: boolean;
}

/** Git may check text out with CRLF, which is no change. */
const withLf = (text: string): string => text.replaceAll('\r\n', '\n');

const digestOf = (text: string): string => createHash('sha256').update(withLf(text)).digest('hex').slice(0, 16);

/** The file's text, after making sure that a link doesn't take its path out of the folder. */
function readInside(folder: string, name: string): string | undefined {
  const path = join(folder, name);
  if (name.split(/[/\\]/).includes('..')) throw new FileError(name, `leads out of ${folder}, so nothing was written.`);
  return accessing(path, 'written', () => {
    if (!statOf(folder)) return undefined;
    let existing = path;
    while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
    if (!statOf(existing) || !join(realpathSync(existing), sep).startsWith(join(realpathSync(folder), sep))) {
      throw new FileError(existing, `leads out of ${folder}, so nothing was written. Remove the link.`);
    }
    if (existing !== path) return undefined;
    if (!statOf(path)?.isFile()) throw new FileError(path, "can't be written: it is not a regular file.");
    return readFileSync(path, 'utf8');
  });
}

/** Lines that don't fit, such as a merge conflict's markers, are dropped. */
function readManifest(folder: string): Map<string, string> {
  const lines = withLf(readInside(folder, MANIFEST) ?? '').split('\n');
  const matches = lines.map((line) => MANIFEST_LINE.exec(line) ?? []);
  return new Map(matches.flatMap(([, digest, name]) => (digest && name ? [[name, digest]] : [])));
}

/** How optable's own files start, where that sets them apart. */
const SIGNATURES: Readonly<Record<string, RegExp>> = {
  'index.html': /<meta name="generator" content="optable">/,
  'limits.json': /^\{(?:\n {2}"\w+": \{(?:\n {4}"[^"]+": \{\S|\s*\})|\s*\}\s*$)/,
};

function isSigned(name: string, text = ''): boolean {
  return SIGNATURES[name]?.test(withLf(text)) ?? false;
}

/** The record lists tables alone, and they vouch for the page that was written with them. */
function isRecorded(folder: string, name: string, manifest: ReadonlyMap<string, string>): boolean {
  if (name === MANIFEST || manifest.has(name)) return true;
  const extension = name === PLAYGROUND ? '.html' : extname(name);
  if (manifest.size === 0) return extension === '.html' && isSigned('index.html', readInside(folder, 'index.html'));
  return !name.startsWith('tables/') && [...manifest.keys()].some((table) => extname(table) === extension);
}

/** What must change for `folder` to hold `files`. Files of formats that weren't rendered stay. @throws FileError */
export function planChanges(folder: string, files: ReadonlyMap<string, string>): Change[] {
  const changes: Change[] = [];
  const recorded = readManifest(folder);
  const isForeign = (name: string, old: string, text: string): boolean =>
    isSigned(name, text) ? !isSigned(name, old) : !isRecorded(folder, name, recorded);
  const compare = (name: string, text: string): void => {
    const old = readInside(folder, name);
    if (old === undefined) changes.push({ name, state: 'missing', text });
    else if (withLf(old) !== withLf(text)) {
      changes.push({ name, state: 'differs', text, foreign: isForeign(name, old, text) });
    }
  };
  const manifest = new Map(recorded);
  const rendered = new Set([...files.keys()].map(extname));
  for (const [name, digest] of manifest) {
    if (files.has(name) || !rendered.has(extname(name))) continue;
    manifest.delete(name);
    const isFile = lstatSync(join(folder, name), { throwIfNoEntry: false })?.isFile();
    if (isFile && digestOf(readInside(folder, name) ?? '') === digest) changes.push({ name, state: 'left over' });
  }
  for (const [name, text] of files) {
    if (name.startsWith('tables/')) manifest.set(name, digestOf(text));
  }
  const lines = [...manifest.keys()].sort().map((name) => `${manifest.get(name)} ${name}`);
  // The record comes first, so that the files of a run that fails halfway are known to the next.
  if (recorded.size > 0 || lines.length > 0) compare(MANIFEST, `${[MANIFEST_HEAD, ...lines].join('\n')}\n`);
  for (const [name, text] of files) compare(name, text);
  return changes;
}

/** Whether a change shows that the committed output is out of date. */
export function isStale({ name }: Change): boolean {
  return name !== PLAYGROUND && name !== MANIFEST;
}

/** @throws FileError */
export function applyChanges(folder: string, changes: readonly Change[]): void {
  const foreign = changes.find((change) => change.foreign);
  if (foreign) {
    const advice = 'Move or delete it, or name another folder with --out.';
    throw new FileError(join(folder, foreign.name), `was not written by optable, so nothing was written. ${advice}`);
  }
  for (const { name, text } of changes) {
    const path = join(folder, name);
    if (text === undefined) accessing(path, 'written', () => rmSync(path));
    else writeTextFile(path, text);
  }
}
