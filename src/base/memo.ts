import { caches } from './cache.js';
import { isEqual } from './plain-data.js';
import type { SourceFile, Span } from './source.js';

interface Entry {
  readonly inputs: readonly unknown[];
  readonly result: unknown;
  /** Those in the result, found at the first edit. */
  spans?: readonly Span[];
}

const kindOf = (key: string): string | undefined => key.split(' ', 1)[0];

/** Keeps the last result under each key. A key's first word is its kind, which must always stand for one type of result. */
export class Memo {
  protected readonly entries = new Map<string, Entry>();
  private readonly asked = new Set<string>();

  /** The kept result, if it was made from the very same inputs and still `holds`. */
  get<Result>(
    key: string,
    inputs: readonly unknown[],
    compute: () => Result,
    holds: (kept: Result) => boolean = () => true,
  ): Result {
    if (!caches.enabled) return compute();
    this.asked.add(key);
    const known = this.entries.get(key);
    const isSame = known?.inputs.length === inputs.length && known.inputs.every((input, at) => input === inputs[at]);
    if (isSame && holds(known.result as Result)) return known.result as Result;
    const result = compute();
    this.entries.set(key, { inputs, result });
    return result;
  }

  /** One object for as long as the value stays equal, so that it can be the input of others. */
  same<Value>(key: string, value: Value): Value {
    const holds = (kept: Value): boolean => isEqual(kept, value);
    return this.get(key, [], () => value, holds);
  }

  /** Tells of a file's present state. `views` are its text as readers see it, at the same offsets. */
  follow(_file: SourceFile, _views: readonly string[]): void {}

  /** Drops what was not asked for since the last sweep. A kind that was never asked for stays: a later run may need it. */
  sweep(): void {
    const kinds = new Set([...this.asked].map(kindOf));
    for (const key of this.entries.keys()) if (!this.asked.has(key) && kinds.has(kindOf(key))) this.entries.delete(key);
    this.asked.clear();
  }
}
