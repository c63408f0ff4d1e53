import { copyOf, remember, type Store } from './collections.js';

/** Every cache obeys this switch, so that tests can compare each result with the one that is computed afresh. */
export const caches = { enabled: true };

/**
 * Returns the cached value for `key`, or computes it. Caching can be off, so `compute` must give an equal value each
 * time, and callers must not rely on getting the same object.
 */
export function cached<Key, Value>(cache: Store<Key, Value>, key: Key, compute: () => NoInfer<Value>): Value {
  return caches.enabled ? remember(cache, key, compute) : compute();
}

const MAX_TEXTS = 2000;

/** Caches a function of a short text, such as a tag. A document repeats such texts, and an edit changes few of them. */
export function cachedByText<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    if (known.size > MAX_TEXTS) known.clear();
    const key = known.has(text) ? text : copyOf(text);
    return cached(known, key, () => compute(key));
  };
}
