/** Does what `Map.groupBy` does, which Node 20 lacks. */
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

/** Keeps the first of the items that have the same value of `key`. */
export function firstOfEach<Item>(items: readonly Item[], key: keyof Item): Item[] {
  return [...groupBy(items, (item) => item[key]).values()].map(([first]) => first);
}

export function without<Item>(items: readonly Item[], others: readonly Item[]): Item[] {
  return items.filter((item) => !others.includes(item));
}

/** Pairs each item with one of `others` that has the same key, and returns the items that are left over. */
export function unpaired<Item>(items: readonly Item[], others: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const left = groupBy(others, keyOf);
  return items.filter((item) => !left.get(keyOf(item))?.pop());
}

/** Returns the most frequent name. In a tie, the one that occurs first wins. */
export function mostCommon(names: readonly string[]): string | undefined {
  return [...groupBy(names, String)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** Returns the first result of `map` that is not undefined. It does not look at the later items. */
export function findMap<Item, Found>(items: Iterable<Item>, map: (item: Item) => Found | undefined): Found | undefined {
  for (const item of items) {
    const found = map(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Finds by bisection the least number that passes the test, given one that fails and a greater one that passes. */
export function firstWhere(fails: number, passes: number, test: (n: number) => boolean): number {
  if (passes - fails <= 1) return passes;
  const middle = Math.floor((fails + passes) / 2);
  return test(middle) ? firstWhere(fails, middle, test) : firstWhere(middle, passes, test);
}

/** Counts the `offsets` that are at or before `offset`. They must be in ascending order. */
export function countUpTo(offsets: readonly number[], offset: number): number {
  return firstWhere(-1, offsets.length, (index) => (offsets[index] as number) > offset);
}

export interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/**
 * Returns the value under `key`, after making and adding it if there is none. Where the aim is only speed, use
 * `cached`, which tests can switch off.
 */
export function remember<Key, Value>(store: Store<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  if (!store.has(key)) store.set(key, make());
  return store.get(key) as Value;
}

/** Copies a substring, because V8 keeps the whole original string in memory while a slice of it is alive. */
export function copyOf(slice: string): string {
  return ` ${slice}`.slice(1);
}
