/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Of equally common ones, the first. */
export function mostCommon(names: readonly string[]): string | undefined {
  return [...groupBy(names, String)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** How many of the ascending `offsets` are at or before `offset`. */
export function countUpTo(offsets: readonly number[], offset: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

interface Cache<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The cached value, computed at the first time of asking. */
export function remember<Key, Value>(cache: Cache<Key, Value>, key: Key, compute: () => NoInfer<Value>): Value {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as Value;
}

/** V8 keeps a whole text in memory for as long as any slice of it lives. A copy lets the text go. */
export function copyOf(slice: string): string {
  return ` ${slice}`.slice(1);
}

const MAX_REMEMBERED = 2000;

/** For what a document repeats many times, and an edit mostly leaves as it was. */
export function remembering<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    if (known.size > MAX_REMEMBERED) known.clear();
    if (known.has(text)) return known.get(text) as Value;
    const copy = copyOf(text);
    return remember(known, copy, () => compute(copy));
  };
}
