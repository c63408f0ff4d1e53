import { groupBy } from '../base/collections.js';
import { conflictMarker } from '../base/merge-conflict.js';
import { asSaved, positionOf, type SourceFile, type Span, textOf } from '../base/source.js';
import type { Finding } from '../findings/finding.js';
import { newFinding } from '../findings/finding.js';
import { FileError } from './file-error.js';

const FORMAT = 1;
const EXCERPT_LENGTH = 120;

/** A known finding. It holds no path and no line, so it survives moves. */
export interface BaselineEntry {
  readonly rule: string;
  readonly ops: readonly string[];
  readonly operand?: string;
  /** The start of the source text that the finding points at. */
  readonly text: string;
  readonly message: string;
}

export interface Baseline {
  readonly file: SourceFile;
  readonly entries: readonly BaselineEntry[];
}

export function entryOf({ rule, ops, operand, span, excerpt = span, message }: Finding): BaselineEntry {
  const text = textOf(asSaved(excerpt)).replace(/\s+/g, ' ').trim().slice(0, EXCERPT_LENGTH);
  return { rule, ops: [...ops].sort(), operand, text, message };
}

type Json = Partial<Record<keyof BaselineEntry | 'format' | 'findings', unknown>> | null | undefined;

function parseJson(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isEntry(json: Json): json is BaselineEntry {
  const { rule, ops, operand = '', text, message } = json ?? {};
  return Array.isArray(ops) && [rule, operand, text, message, ...ops].every((value) => typeof value === 'string');
}

/** The entries on either side of a merge conflict, each of which has a line of its own. */
export function entriesInConflict({ text }: SourceFile): BaselineEntry[] {
  const lines = new Set(text.match(/(?<=^\s*)\{"rule":.*\}/gm));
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
  return Array.isArray(entries) && entries.every(isEntry) ? { file, entries } : refuse('is not a baseline');
}

/** One entry to a line, sorted by content, so that a change to the source makes a small diff. */
export function formatBaseline(entries: readonly BaselineEntry[]): string {
  const lines = entries.map((entry) => `\n    ${JSON.stringify(entry)}`).sort();
  return `{\n  "format": ${FORMAT},\n  "findings": [${lines.join(',')}\n  ]\n}\n`;
}

/** One of the two is enough, so that an entry outlives a reworded step or a release that rewords the message. */
const LIKENESSES: readonly ((entry: BaselineEntry) => string)[] = [
  ({ text, message }) => `${text}\n${message}`,
  ({ text }) => text,
  ({ message }) => message,
];

/** Each entry excuses one finding, and the closest pairs are made first. */
export function matchBaseline(
  entries: readonly BaselineEntry[],
  findings: readonly Finding[],
): { known: ReadonlyMap<Finding, BaselineEntry>; unmatched: readonly BaselineEntry[] } {
  const known = new Map<Finding, BaselineEntry>();
  const unmatched = new Set(entries);
  for (const likeness of LIKENESSES) {
    const keyOf = (entry: BaselineEntry): string => `${entry.rule}\n${entry.operand ?? ''}\n${likeness(entry)}`;
    const byKey = groupBy(unmatched, keyOf);
    for (const finding of findings.filter((candidate) => !known.has(candidate))) {
      const match = byKey
        .get(keyOf(entryOf(finding)))
        ?.find((entry) => unmatched.has(entry) && finding.ops.every((op) => entry.ops.includes(op)));
      if (!match) continue;
      known.set(finding, match);
      unmatched.delete(match);
    }
  }
  return { known, unmatched: [...unmatched] };
}

/** Each entry has one `"rule":` key, and inside a JSON string those quotes would be escaped. */
function entrySpans(file: SourceFile): Span[] {
  return [...file.text.matchAll(/"rule"\s*:\s*"[^"]*"/g)].map(({ index, 0: text }) => ({
    file,
    start: index,
    end: index + text.length,
  }));
}

export function staleFindings({ file, entries }: Baseline, stale: readonly BaselineEntry[]): Finding[] {
  const spans = entrySpans(file);
  return stale.map((entry) => {
    const { rule, ops } = entry;
    const where = ops.length > 0 ? ` in ${ops.join(', ')}` : '';
    const message = `The baseline holds a finding that no longer occurs: ${rule}${where}. Run \`check\` with --update-baseline to drop it.`;
    return newFinding('stale-baseline', spans[entries.indexOf(entry)] ?? { file, start: 0, end: 0 }, message, { ops });
  });
}
