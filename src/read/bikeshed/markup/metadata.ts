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
const OWN_MACROS = ['title', 'shortname', 'level', 'status'];

function isMetadata(block: Block): boolean {
  return isRaw(block) && hasClass(block, 'metadata');
}

export function readMetadata(text: string, blocks: readonly Block[]): Metadata {
  const values = new Map<string, string[]>();
  for (const { innerStart, innerEnd } of blocks.filter(isMetadata)) {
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
  return { values, macros, indent: Number.isInteger(stated) && stated > 0 ? stated : DEFAULT_INDENT };
}
