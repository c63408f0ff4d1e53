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

export interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value under `key`, which is made and added if there is none. To only save time, use `cached`. */
export function remember<Key, Value>(store: Store<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  if (!store.has(key)) store.set(key, make());
  return store.get(key) as Value;
}

/** V8 keeps a whole text in memory for as long as any slice of it lives. A copy lets the text go. */
export function copyOf(slice: string): string {
  return ` ${slice}`.slice(1);
}
