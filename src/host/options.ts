// Validates the library's arguments at run time, because a caller in JavaScript has no compiler to check them.
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import { UsageError } from '../base/errors.js';

const KINDS = {
  path: { wanted: 'a path or a `file:` URL', fits: (value) => isFileUrl(value) || typeof value === 'string' },
  names: {
    wanted: 'an array of one name or more',
    fits: (value) => Array.isArray(value) && value.length > 0 && value.every((name) => typeof name === 'string'),
  },
  list: { wanted: 'an array of names', fits: (value) => Array.isArray(value) },
  number: { wanted: 'a number', fits: (value) => typeof value === 'number' },
  flag: { wanted: '`true` or `false`', fits: (value) => typeof value !== 'string' },
} satisfies Record<string, { wanted: string; fits(value: unknown): boolean }>;

function isFileUrl(value: unknown): value is string | URL {
  return value instanceof URL ? value.protocol === 'file:' : typeof value === 'string' && value.startsWith('file://');
}

/** @throws UsageError */
export function checkedValue<Value>(name: string, value: unknown, kind: keyof typeof KINDS): Value {
  const { wanted, fits } = KINDS[kind];
  if (!fits(value)) throw new UsageError(`\`${name}\` must be ${wanted}, not ${inspect(value)}.`);
  return (kind === 'path' && isFileUrl(value) ? fileURLToPath(value) : value) as Value;
}

/** Validates and returns the options that `kinds` names, with URLs turned into paths. @throws UsageError */
export function checkedOptions<Options>(given: unknown, kinds: Record<keyof Options, keyof typeof KINDS>): Options {
  if (typeof given !== 'object' || given === null || Array.isArray(given) || given instanceof URL) {
    const keys = Object.keys(kinds).join(', ');
    throw new UsageError(`The options must be an object with any of the keys ${keys}, not ${inspect(given)}.`);
  }
  const entries = Object.entries<keyof typeof KINDS>(kinds).flatMap(([name, kind]) => {
    const value: unknown = Reflect.get(given, name);
    return value === undefined || value === null ? [] : [[name, checkedValue(name, value, kind)]];
  });
  return Object.fromEntries(entries);
}
