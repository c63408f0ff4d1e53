// Looks into any result of reading or proving, whatever its type.
import type { Span } from './source.js';

type Fields = Readonly<Record<string, unknown>>;

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function partsOf(value: object): unknown[] {
  return value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
}

/** Equal in every part, with maps and sets in the same order. Spans must be of one and the same file. */
export function isEqual(a: unknown, b: unknown, met: Map<unknown, unknown> = new Map()): boolean {
  if (Object.is(a, b)) return true;
  if (!isObject(a) || !isObject(b) || a.constructor !== b.constructor) return false;
  if (Array.isArray(a))
    return a.length === (b as unknown[]).length && a.every((item, at) => isEqual(item, (b as unknown[])[at], met));
  if (a instanceof Map || a instanceof Set) return isEqual(partsOf(a), partsOf(b), met);
  const [one, other] = [a as Fields, b as Fields];
  if (one.file !== other.file) return false;
  // Steps share their routines, and each pair need be compared only once.
  if ('body' in one) {
    if (met.get(a) === b) return true;
    met.set(a, b);
  }
  for (const key in one) if (!isEqual(one[key], other[key], met)) return false;
  for (const key in other) if (!(key in one)) return false;
  return true;
}

/** A value and each object in it, at any depth, but for the files that spans lie in. */
export function objectsIn(value: object): object[] {
  const found = new Set([value]);
  for (const each of found) {
    for (const part of partsOf(each)) if (isObject(part) && part !== (each as Span).file) found.add(part);
  }
  return [...found];
}
