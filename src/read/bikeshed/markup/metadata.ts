import { remember } from '../../../base/collections.js';
import { hasClass } from './html.js';
import { isRaw, type Scanner } from './scan.js';

/** The settings in a document's `<pre class=metadata>` blocks. */
export interface Metadata {
  /** All the values of each key. The keys are in lower case. */
  readonly values: ReadonlyMap<string, readonly string[]>;
  /** The text of each macro, by its upper-case name. A macro that only Bikeshed can compute expands to itself. */
  readonly macros: ReadonlyMap<string, string>;
  /** How many spaces make one level of a list. */
  readonly indent: number;
}

const DEFAULT_INDENT = 4;

const PREDEFINED_MACROS = 'LEVEL LONGSTATUS STATUSTEXT YEAR DATE DATE-DMMY DATE-MY DATE-MMY CDATE ISODATE'.split(' ');

/**
 * The macros that each metadata key defines. Those before the semicolon expand to the key's value, and Bikeshed
 * computes those after it.
 */
const MACROS_BY_KEY = Object.entries({
  title: 'TITLE SPECTITLE;',
  h1: 'SPECTITLE;',
  shortname: 'SHORTNAME; VSHORTNAME',
  level: 'LEVEL;',
  status: 'STATUS;',
  abstract: '; ABSTRACT',
  tr: 'LATEST;',
  url: '; VERSION',
  ed: '; VERSION',
  'work status': '; WORKSTATUS',
  logo: 'LOGO;',
  'mailing list': 'MAILINGLIST;',
  'mailing list archives': 'MAILINGLISTARCHIVES;',
});

/** Whether Bikeshed may define this macro, from the metadata, a group's defaults or the folder that it builds in. */
export function isBuiltInMacro(name: string): boolean {
  const others = /^(?:(?:C|ISO)?(?:EXPIRES|DEADLINE)|REPOSITORY|SNAPSHOT|CUSTOMWARNING|CG-|W3C-|HISTORY$|REPLACEDBY$)/;
  return others.test(name) || MACROS_BY_KEY.some(([, names]) => names.split(/[; ]+/).includes(name));
}

export function readMetadata({ file: { text }, blocks }: Scanner): Metadata {
  const values = new Map<string, string[]>();
  for (const { innerStart, innerEnd } of blocks.filter((block) => isRaw(block) && hasClass(block, 'metadata'))) {
    let current: string[] = [];
    for (const line of text.slice(innerStart, innerEnd).split(/[\r\n]+/)) {
      // An indented line adds another value to the previous key.
      const [, key, value = line] = (current.length > 0 && /^\s/.test(line) ? null : /^([^:]+):(.*)/.exec(line)) ?? [];
      const name = key?.trim().toLowerCase();
      if (name) current = remember(values, name, () => []);
      if (name || value.trim()) current.push(value.trim());
    }
  }
  const macros = new Map(PREDEFINED_MACROS.map((name) => [name, `[${name}]`]));
  for (const [key, names] of MACROS_BY_KEY) {
    const value = values.get(key)?.findLast(Boolean);
    if (!value) continue;
    const [copies, derived] = names.split(';').map((part) => part.match(/\w+/g) ?? []);
    for (const name of copies ?? []) macros.set(name, key === 'status' ? value.replace(/.*\//, '') : value);
    for (const name of derived ?? []) macros.set(name, `[${name}]`);
  }
  for (const line of values.get('text macro') ?? []) {
    const [, name, body = ''] = /^([A-Z\d-]+)\s+(.+)/.exec(line) ?? [];
    if (name) macros.set(name, body);
  }
  const stated = Number(values.get('indent')?.at(-1));
  return { values, macros, indent: Number.isInteger(stated) && stated > 0 ? stated : DEFAULT_INDENT };
}
