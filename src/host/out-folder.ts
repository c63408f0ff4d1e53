import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { dirname, extname, join, sep } from 'node:path';
import { listed } from '../base/wording.js';
import { accessing, decode, FileError, portablePath, statOf } from './files.js';
import { writeFiles } from './write-files.js';

/** This script is copied from the package and is not committed, so `--check` and the manifest leave it out. */
export const PLAYGROUND = 'playground.js';

/** The manifest lists each output file with a digest. A file is replaced or removed only if it still has that digest. */
const MANIFEST = '.optable-files';
const MANIFEST_HEAD = '# optable files, format 1. `optable render` removes one of these once its table is gone.';
const MANIFEST_LINE = /^[0-9a-f]{16} (?:\w+\/)?[^/\\]+$/;

export interface Change {
  /** The path relative to the output folder. */
  readonly name: string;
  readonly state: 'missing' | 'differs' | 'left over';
  /** The new text. It is absent if the file is to be removed. */
  readonly text?: string;
  /** The change would replace a file that a person wrote or edited. */
  readonly foreign?: boolean;
  /** The file is left over, but stays because a person edited it. */
  readonly kept?: boolean;
  /** The change backs up the file named here, because the manifest can't tell whether a person edited that file. */
  readonly copyOf?: string;
}

/** Git and editors may convert line ends, which must not count as a person's edit. */
const withLf = (text: string): string => text.replace(/\r\n?/g, '\n');

const digestOf = (text: string): string => createHash('sha256').update(withLf(text)).digest('hex').slice(0, 16);

const recordOf = (name: string, text: string): string => `${digestOf(text)} ${name}`;

const DIGEST_LINE = /\/\/ optable [0-9a-f]{16}\s*$/;

/** The manifest does not record the playground, so that script carries its own digest on its last line. */
export const withDigest = (script: string): string => `${script}// optable ${digestOf(script)}\n`;

const nameIn = (record: string): string => record.slice(record.indexOf(' ') + 1);

/** Reads an output file if it exists. It throws if `..` or a symbolic link leads the path out of the folder. */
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
    return decode(readFileSync(path));
  });
}

function manifestOf(records: readonly string[]): string {
  const lines = [...new Set(records)].sort((a, b) => (nameIn(a) < nameIn(b) ? -1 : 1));
  return `${[MANIFEST_HEAD, ...lines].join('\n')}\n`;
}

/** Release 0.1.0's manifest listed only tables. These patterns match its other files, from the default templates. */
const SIGNATURES: Readonly<Record<string, RegExp>> = {
  'index.html': /<meta name="generator" content="optable">/,
  'index.md': /^# .*\n\n\d+ of \d+ passed[:,] /,
  'limits.json': /^\{(?:\n {2}"\w+": \{(?:\n {4}"[^"]+": \{\S|\s*\})|\s*\}\s*$)/,
  [PLAYGROUND]: /^"use strict";.*playground-data.*(?:\*\/|\}\)\(\);)\s*$/s,
};

function replacing(folder: string, name: string, old: string, text: string, records: readonly string[]): Change[] {
  const change: Change = { name, state: 'differs', text };
  if (records.includes(recordOf(name, old))) return [change];
  if (name === PLAYGROUND && DIGEST_LINE.test(old)) {
    return [{ ...change, foreign: withLf(withDigest(old.replace(DIGEST_LINE, ''))).trim() !== withLf(old).trim() }];
  }
  const signature = SIGNATURES[name];
  const names = records.map(nameIn);
  if (!signature || names.includes(name)) return [{ ...change, foreign: true }];

  const isSigned = signature.test(withLf(old));
  // A page from a user's template has no signature. It may be optable's if the manifest lists tables of its format.
  const isFromTemplate = !signature.test(withLf(text)) && names.some((table) => extname(table) === extname(name));
  if (!isSigned && !isFromTemplate) return [{ ...change, foreign: true }];
  let copy = `${name}.orig`;
  while ((readInside(folder, copy) ?? old) !== old) copy += '.orig';
  return [{ name: copy, state: 'missing', text: old, copyOf: name }, change];
}

/** Lists the changes that make `folder` hold `files`. Other formats and parts are left alone. @throws FileError */
export function planChanges(folder: string, files: ReadonlyMap<string, string>): Change[] {
  const saved = withLf(readInside(folder, MANIFEST) ?? '');
  // Other lines of the manifest, such as the markers of a merge conflict, are ignored.
  const records = saved.split('\n').filter((line) => MANIFEST_LINE.test(line));
  // The playground is a script, but it is not of the format of the generated tests.
  const rendered = new Set([...files.keys()].filter((name) => name !== PLAYGROUND).map(extname));
  // Each part has a folder, which is left alone if only other parts are rendered. No folder means that no table is left.
  const folders = new Set([...files.keys()].map(dirname).filter((each) => each !== '.'));
  const isRendered = (name: string): boolean =>
    rendered.has(extname(name)) && (folders.size === 0 || !name.includes('/') || folders.has(dirname(name)));
  const leftOver = [...new Set(records.map(nameIn))].flatMap((name): Change[] => {
    const isGone = !files.has(name) && isRendered(name);
    if (!isGone || !lstatSync(join(folder, name), { throwIfNoEntry: false })?.isFile()) return [];
    return [{ name, state: 'left over', kept: !records.includes(recordOf(name, readInside(folder, name) ?? '')) }];
  });
  const written = [...files].flatMap(([name, text]): Change[] => {
    const old = readInside(folder, name);
    if (old === undefined) return [{ name, state: 'missing', text }];
    return withLf(old) === withLf(text) ? [] : replacing(folder, name, old, text, records);
  });

  const added = [...files].flatMap(([name, text]) => (name === PLAYGROUND ? [] : recordOf(name, text)));
  const manifest = manifestOf([...records.filter((record) => !isRendered(nameIn(record))), ...added]);
  const changes = [...leftOver, ...written];
  if (changes.length === 0 && manifest === saved) return [];
  // The manifest lists old and new digests during the writes, so that the run after a killed one recognises both.
  const record = (text: string): Change => ({ name: MANIFEST, state: 'differs', text });
  return [record(manifestOf([...records, ...added])), ...changes, record(manifest)];
}

/** Whether a change shows that the committed output is out of date. */
export function isStale({ name, copyOf }: Change): boolean {
  return name !== PLAYGROUND && name !== MANIFEST && !copyOf;
}

/** Writes the changes. Only with `force` does it replace a file that a person wrote or edited. @throws FileError */
export function applyChanges(folder: string, changes: readonly Change[], force = false): void {
  const [first, ...others] = changes.flatMap(({ name, foreign }) => (foreign ? portablePath(join(folder, name)) : []));
  if (first && !force) {
    const problem = 'was not written by optable, or was edited since, so nothing was written.';
    const also = others.length > 0 ? ` The same goes for ${listed(others, 'and')}.` : '';
    const advice = 'Move it, name another folder with --out, or replace it with --force.';
    const cause = `If it is optable's, then ${MANIFEST} is missing or comes from another commit.`;
    throw new FileError(first, `${problem} ${cause} ${advice}${also}`);
  }
  for (const { name, text } of changes.filter(({ kept }) => !kept)) {
    const path = join(folder, name);
    if (text === undefined) accessing(path, 'written', () => rmSync(path));
    else writeFiles([{ file: { path }, text }]);
  }
}
