import { attempt } from '../base/errors.js';
import { conflictsIn } from '../base/merge-conflict.js';
import { positionOf, type SourceFile } from '../base/source.js';
import type { BaselineEntry } from './baseline-entry.js';
import { Disk } from './disk.js';
import { FileError } from './files.js';
import { writeFiles } from './write-files.js';

const FORMAT = 1;

export interface Baseline {
  readonly file: SourceFile;
  /** The source that the baseline was last updated from, as a path relative to the baseline's folder. */
  readonly source?: string;
  readonly entries: readonly BaselineEntry[];
  /** The keys that a person added at the top level. */
  readonly notes?: object;
}

const OWN_KEY = /^(?:format|source|findings|rule|ops|operand|text|message|fault|steps|spared)$/;

/** The keys that a person added to a baseline or to one of its entries. */
export function notesOf(json: object): object {
  return Object.fromEntries(Object.entries(json).filter(([key]) => !OWN_KEY.test(key)));
}

/** Refuses an update that would drop a person's note. `note` is its JSON. @throws FileError */
function refuseToDrop({ path }: SourceFile, note: string): never {
  throw new FileError(path, `has no place left for ${note}, so it was not updated. Move or delete that first.`);
}

type Json = Partial<Record<keyof BaselineEntry | 'format' | 'source' | 'findings', unknown>> | null | undefined;

const parseJson = (text: string): Json => attempt(() => JSON.parse(text));

function isEntry(json: Json): json is BaselineEntry {
  const { rule, ops, operand = '', text, message, fault = '', steps = [], spared = [] } = json ?? {};
  const lists = [[rule, operand, text, message, fault], ops, steps, spared];
  return lists.every((list) => Array.isArray(list) && list.every((value) => typeof value === 'string'));
}

/** Collects the entries from both sides of a merge conflict. That works line by line, as each entry is on one line. */
function entriesInConflict(file: SourceFile): BaselineEntry[] {
  const note = [...file.text.matchAll(/^\s*("([^"]*)"\s*:.*)/gm)].find(([, , key = '']) => !OWN_KEY.test(key));
  if (note) refuseToDrop(file, `${note[1]} while it has a merge conflict`);
  const lines = new Set(file.text.match(/(?<=^\s*)\{.*\}/gm));
  return [...lines].flatMap((line) => [parseJson(line)].filter(isEntry));
}

/** An empty file is an empty baseline. A merge conflict is accepted only when `updating`. @throws FileError */
export function parseBaseline(file: SourceFile, updating = false): Baseline {
  if (file.text.trim() === '') return { file, entries: [] };
  const advice = 'Check the path, or delete the file and run `check --update-baseline`.';
  const marker = conflictsIn(file)[0]?.marker;
  if (marker) {
    // A conflict is resolved only in a file that looks like a baseline, so that a wrong path overwrites nothing.
    if (updating && /"findings"\s*:/.test(file.text)) return { file, entries: entriesInConflict(file) };
    const problem = `has a merge conflict at line ${positionOf(marker).line}.`;
    throw new FileError(file.path, `${problem} In a baseline, \`check --update-baseline\` resolves it.`);
  }
  const json = parseJson(file.text);
  if (json === undefined) throw new FileError(file.path, `is not a baseline, as it is not JSON. ${advice}`);
  if (typeof json?.format === 'number' && json.format > FORMAT) {
    throw new FileError(file.path, `has baseline format ${json.format}, which needs a later release of optable.`);
  }
  const entries = json?.format === FORMAT ? json.findings : undefined;
  const source = typeof json?.source === 'string' ? json.source : undefined;
  if (!Array.isArray(entries) || !entries.every(isEntry))
    throw new FileError(file.path, `is not a baseline. ${advice}`);
  return { file, source, entries, notes: notesOf(json ?? {}) };
}

export function readBaseline(path: string, updating = false, disk: Disk = new Disk()): Baseline {
  if (disk.kindOf(path)) return parseBaseline(disk.read(path), updating);
  if (updating) return { file: { path, text: '' }, entries: [] };
  throw new FileError(path, 'there is no such baseline. To write it, run `check` with --update-baseline.');
}

/** Replaces the entries. It refuses if that would lose a person's note, as an entry is dropped or merged. */
export function writeBaseline(old: Baseline, updated: readonly BaselineEntry[], source: string): void {
  const notesIn = (all: readonly BaselineEntry[]): string[] =>
    all.flatMap((entry) => Object.entries(notesOf(entry)).map(([key, value]) => JSON.stringify({ [key]: value })));
  const kept = new Set(notesIn(updated));
  const lost = notesIn(old.entries).find((note) => !kept.has(note));
  if (lost) refuseToDrop(old.file, lost);
  // Entries are one to a line and sorted by content, so that a change to the source makes a small diff.
  const lines = updated.map((entry) => `\n    ${JSON.stringify(entry)}`).sort();
  const others = Object.entries({ ...(updated.length > 0 && { source }), ...old.notes });
  const rest = others.map(([key, value]) => `,\n  ${JSON.stringify(key)}: ${JSON.stringify(value)}`).join('');
  const text = `{\n  "format": ${FORMAT},\n  "findings": [${lines.join(',')}\n  ]${rest}\n}\n`;
  writeFiles([{ file: old.file, text }]);
}
