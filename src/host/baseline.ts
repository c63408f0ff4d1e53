import { groupBy } from '../base/collections.js';
import { conflictMarker } from '../base/merge-conflict.js';
import { positionOf, type SourceFile, type Span, spanAt } from '../base/source.js';
import type { Finding } from '../findings/finding.js';
import { staleBaseline } from '../rules/stale-baseline.js';
import { type BaselineEntry, entryOf, isEntryOf } from './baseline-entry.js';
import { FileError } from './file-error.js';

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
export function refuseToDrop({ path }: SourceFile, note: string): never {
  throw new FileError(path, `has no place left for ${note}, so it was not updated. Move or delete that first.`);
}

type Json = Partial<Record<keyof BaselineEntry | 'format' | 'source' | 'findings', unknown>> | null | undefined;

function parseJson(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isEntry(json: Json): json is BaselineEntry {
  const { rule, ops, operand = '', text, message, fault = '', steps = [], spared = [] } = json ?? {};
  const lists = [[rule, operand, text, message, fault], ops, steps, spared];
  return lists.every((list) => Array.isArray(list) && list.every((value) => typeof value === 'string'));
}

/** Collects the entries from both sides of a merge conflict. That works line by line, as each entry is on one line. */
export function entriesInConflict(file: SourceFile): BaselineEntry[] {
  const note = [...file.text.matchAll(/^\s*("([^"]*)"\s*:.*)/gm)].find(([, , key = '']) => !OWN_KEY.test(key));
  if (note) refuseToDrop(file, `${note[1]} while it has a merge conflict`);
  const lines = new Set(file.text.match(/(?<=^\s*)\{.*\}/gm));
  return [...lines].flatMap((line) => [parseJson(line)].filter(isEntry));
}

/** An empty file is an empty baseline. @throws FileError */
export function parseBaseline(file: SourceFile): Baseline {
  if (file.text.trim() === '') return { file, entries: [] };
  const refuse = (problem: string): never => {
    throw new FileError(
      file.path,
      `${problem}. Check the path, or delete the file and run \`check --update-baseline\`.`,
    );
  };
  const marker = conflictMarker(file);
  if (marker) {
    const problem = `has a merge conflict at line ${positionOf(marker).line}.`;
    throw new FileError(file.path, `${problem} In a baseline, \`check --update-baseline\` resolves it.`);
  }
  const json = parseJson(file.text);
  if (json === undefined) refuse('is not a baseline, as it is not JSON');
  if (typeof json?.format === 'number' && json.format > FORMAT) {
    throw new FileError(file.path, `has baseline format ${json.format}, which needs a later release of optable.`);
  }
  const entries = json?.format === FORMAT ? json.findings : undefined;
  const source = typeof json?.source === 'string' ? json.source : undefined;
  if (!Array.isArray(entries) || !entries.every(isEntry)) return refuse('is not a baseline');
  return { file, source, entries, notes: notesOf(json ?? {}) };
}

/** Writes one entry per line, sorted by content, so that a change to the source makes a small diff. */
export function formatBaseline(entries: readonly BaselineEntry[], source: string, notes: object = {}): string {
  const lines = entries.map((entry) => `\n    ${JSON.stringify(entry)}`).sort();
  const others = Object.entries({ ...(entries.length > 0 && { source }), ...notes });
  const rest = others.map(([key, value]) => `,\n  ${JSON.stringify(key)}: ${JSON.stringify(value)}`).join('');
  return `{\n  "format": ${FORMAT},\n  "findings": [${lines.join(',')}\n  ]${rest}\n}\n`;
}

/**
 * Tells whether an entry also excuses `op`, which it doesn't list. `isShared` is true if the entry already excuses the
 * same finding for another operator.
 */
export type ExtendsTo = (entry: BaselineEntry, finding: Finding, op: string, isShared: boolean) => boolean;

/** Pairs each finding with the entries that excuse it. An entry excuses at most one finding per operator. */
export function matchBaseline(
  entries: readonly BaselineEntry[],
  findings: readonly Finding[],
  extendsTo: ExtendsTo,
): ReadonlyMap<Finding, readonly BaselineEntry[]> {
  const keyOf = ({ rule, operand }: Pick<BaselineEntry, 'rule' | 'operand'>): string => `${rule} ${operand}`;
  // The lists are reversed because entries are mostly used in order, and removing from the end of an array is cheap.
  const byKey = groupBy(entries.toReversed(), keyOf);
  const spent = new Map(entries.map((entry) => [entry, new Set<string>()]));
  const known = new Map<Finding, BaselineEntry[]>();
  // Findings with unchanged text and message are matched first, so that a similar finding does not take their entry.
  for (const unchanged of [true, false]) {
    for (const finding of findings) {
      const candidates = known.has(finding) ? undefined : byKey.get(keyOf(finding));
      if (!candidates) continue;
      const now = entryOf(finding);
      const ops = finding.ops.length > 0 ? finding.ops : [''];
      const fits = (entry: BaselineEntry, op: string): boolean =>
        !spent.get(entry)?.has(op) &&
        (!unchanged || (entry.text === now.text && entry.message === now.message)) &&
        isEntryOf(entry, now, finding);
      const listing = ops.map((op) =>
        candidates.findLast((entry) => (op ? entry.ops.includes(op) : entry.ops.length === 0) && fits(entry, op)),
      );
      const excusing = ops.flatMap(
        (op, at) =>
          listing[at] ??
          candidates.findLast((entry) => fits(entry, op) && extendsTo(entry, finding, op, listing.includes(entry))) ??
          [],
      );
      if (excusing.length < ops.length) continue;
      for (const [at, entry] of excusing.entries()) spent.get(entry)?.add(ops[at] ?? '');
      const used = [...new Set(excusing)];
      known.set(finding, used);
      for (const entry of used) {
        if (entry.ops.every((op) => spent.get(entry)?.has(op))) candidates.splice(candidates.lastIndexOf(entry), 1);
      }
    }
  }
  return known;
}

/**
 * Finds each entry's position by its `"rule":` key. That can't occur inside a JSON string, where the quotes would be
 * escaped.
 */
function entrySpans(file: SourceFile): Span[] {
  return [...file.text.matchAll(/"rule"\s*:\s*"[^"]*"/g)].map(({ index, 0: text }) =>
    spanAt(file, index, index + text.length),
  );
}

export function staleFindings({ file, entries }: Baseline, stale: readonly BaselineEntry[]): Finding[] {
  const spans = entrySpans(file);
  const spanOf = (entry: BaselineEntry): Span => spans[entries.indexOf(entry)] ?? spanAt(file, 0, 0);
  return stale.map((entry) => staleBaseline(entry.rule, entry.ops, spanOf(entry)));
}
