// Looks into any result of reading or proving, whatever its type.
import type { Span } from './source.js';

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function partsOf(value: object): unknown[] {
  return value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
}

/** Equal in every part, and in the same order. Spans must be of one and the same file. */
export function isEqual(a: unknown, b: unknown, met: Map<unknown, unknown> = new Map()): boolean {
  if (Object.is(a, b)) return true;
  if (!isObject(a) || !isObject(b) || a.constructor !== b.constructor) return false;
  if ((a as Span).file !== (b as Span).file) return false;
  if (a.constructor === Object && Object.keys(a).join() !== Object.keys(b).join()) return false;
  // Steps share their routines, and each pair need be compared only once.
  if (met.get(a) === b) return true;
  met.set(a, b);
  const [parts, others] = [partsOf(a), partsOf(b)];
  return parts.length === others.length && parts.every((part, index) => isEqual(part, others[index], met));
}

/** A value and each object in it, at any depth, but for the files that spans lie in. */
export function objectsIn(value: object): object[] {
  const found = new Set([value]);
  for (const each of found) {
    for (const part of partsOf(each)) if (isObject(part) && part !== (each as Span).file) found.add(part);
  }
  return [...found];
}
