import { AnchoredSpan } from './anchor.js';

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** Deep equality. Maps and sets must have the same order, and spans must refer to the same `SourceFile` object. */
export function isEqual(a: unknown, b: unknown, compared: Map<unknown, unknown> = new Map()): boolean {
  if (Object.is(a, b)) return true;
  if (!isObject(a) || !isObject(b) || a.constructor !== b.constructor) return false;
  if (a instanceof AnchoredSpan) return a.equals(b as AnchoredSpan);
  if (Array.isArray(a)) {
    const items = b as unknown[];
    return a.length === items.length && a.every((item, at) => isEqual(item, items[at], compared));
  }
  if (a instanceof Map || a instanceof Set) return isEqual([...a], [...(b as Iterable<unknown>)], compared);
  const [one, other] = [a as Record<string, unknown>, b as Record<string, unknown>];
  if (one.file !== other.file) return false;
  // Many calls refer to one routine, so each pair of objects with a body is compared only once.
  if ('body' in one) {
    if (compared.get(a) === b) return true;
    compared.set(a, b);
  }
  for (const key in one) if (!isEqual(one[key], other[key], compared)) return false;
  for (const key in other) if (!(key in one)) return false;
  return true;
}
