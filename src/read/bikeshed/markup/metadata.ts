import { hasClass } from './html.js';
import { type Block, isRaw } from './scan.js';

/** What a document's `<pre class=metadata>` blocks say. */
export interface Metadata {
  /** By key, in lower case, with every value that it is given. */
  readonly values: ReadonlyMap<string, readonly string[]>;
  /** By name, in upper case. */
  readonly macros: ReadonlyMap<string, string>;
  /** How many spaces make one level of a list. */
  readonly indent: number;
}

const DEFAULT_INDENT = 4;
const MIN_LINES_TO_INFER = 50;
const OWN_MACROS = ['title', 'shortname', 'level', 'status'];

export function isMetadata(block: Block): boolean {
  return isRaw(block) && hasClass(block, 'metadata');
}

/** As Bikeshed does: the size that divides most margins wins, and a margin of exactly that size counts twice. */
function inferredIndent(text: string, skipped: readonly Block[]): number {
  const counts = new Map<number, number>();
  let lines = 0;
  for (const { 0: margin, index } of text.matchAll(/^ {2,}/gm)) {
    if (skipped.some(({ start, end }) => start <= index && index < end)) continue;
    counts.set(margin.length, (counts.get(margin.length) ?? 0) + 1);
    lines++;
  }
  const score = (size: number): number =>
    [...counts].reduce((sum, [width, count]) => (width % size === 0 ? sum + count : sum), counts.get(size) ?? 0);
  const [best = DEFAULT_INDENT] = [8, 7, 6, 5, 4, 3, 2].sort((a, b) => score(b) - score(a));
  return lines >= MIN_LINES_TO_INFER && score(best) > 0 ? best : DEFAULT_INDENT;
}

export function readMetadata(text: string, blocks: readonly Block[]): Metadata {
  const own = blocks.filter(isMetadata);
  const values = new Map<string, string[]>();
  for (const { innerStart, innerEnd } of own) {
    let current: string[] = [];
    for (const line of text.slice(innerStart, innerEnd).split(/[\r\n]+/)) {
      // An indented line gives the last key another value.
      const [, key, value = line] = (current.length > 0 && /^\s/.test(line) ? null : /^([^:]+):(.*)/.exec(line)) ?? [];
      const name = key?.trim().toLowerCase();
      if (name) current = values.get(name) ?? [];
      if (name) values.set(name, current);
      if (name || value.trim()) current.push(value.trim());
    }
  }
  const macros = new Map<string, string>();
  for (const key of OWN_MACROS) {
    const value = values.get(key)?.at(-1);
    if (value) macros.set(key.toUpperCase(), key === 'status' ? value.replace(/.*\//, '') : value);
  }
  for (const line of values.get('text macro') ?? []) {
    const [, name, body = ''] = /^([A-Z\d-]+)\s+(.+)/.exec(line) ?? [];
    if (name) macros.set(name, body);
  }
  const stated = Number(values.get('indent')?.at(-1));
  return { values, macros, indent: Number.isInteger(stated) && stated > 0 ? stated : inferredIndent(text, own) };
}
