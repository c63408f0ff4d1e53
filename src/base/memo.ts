import { Anchor } from './anchor.js';
import { caches } from './cache.js';
import { remember } from './collections.js';
import { isEqual } from './deep-equal.js';
import type { SourceFile } from './source.js';

/** Identifies one kind of cached result, such as proofs, and fixes the type of those results. */
export class MemoKey<Result> {
  declare protected readonly type: (result: Result) => Result;
}

interface Entry {
  readonly inputs: readonly unknown[];
  readonly result: unknown;
  /** Whether the entry was requested since the last sweep. */
  isUsed: boolean;
}

/** Caches the latest result of each kind for each name. A name identifies the subject, such as a file or an operator. */
export class Memo {
  private readonly kinds = new Map<object | string, Map<string, Entry>>();
  private readonly anchors = new Map<string, Anchor>();

  /** @param followsEdits With true, results survive an edit of their document, and their spans move to the new text. */
  constructor(private readonly followsEdits = false) {}

  /** Calls `compute` unless the cached result came from identical (`===`) inputs and `isValid` accepts it. */
  get<Result>(
    key: MemoKey<Result> | string,
    name: string,
    inputs: readonly unknown[],
    compute: () => NoInfer<Result>,
    isValid: (cached: Result) => boolean = () => true,
  ): Result {
    if (!caches.enabled) return compute();
    const entries = remember(this.kinds, key, () => new Map());
    const known = entries.get(name);
    const isSame = known?.inputs.length === inputs.length && known.inputs.every((input, at) => input === inputs[at]);
    const result = isSame && isValid(known.result as Result) ? (known.result as Result) : compute();
    entries.set(name, { inputs, result, isUsed: true });
    return result;
  }

  /** Returns the earlier value of this kind and name if it deeply equals `value`, so that `get` sees an identical input. */
  intern<Value>(kind: string, name: string, value: Value): Value {
    const isSame = (earlier: Value): boolean => isEqual(earlier, value);
    return this.get<Value>(kind, name, [], () => value, isSame);
  }

  /** Announces a document's latest version. Spans that are made in it after this call follow later edits. */
  follow(file: SourceFile, views: readonly string[]): void {
    if (this.followsEdits) remember(this.anchors, file.path, () => new Anchor(file, views)).moveTo(file, views);
  }

  /** Drops the entries that were not requested since the last sweep. */
  sweep(): void {
    for (const entries of this.kinds.values()) {
      // Keep the entries of a kind that was never requested: a later run may need them.
      if (![...entries.values()].some(({ isUsed }) => isUsed)) continue;
      for (const [name, entry] of entries) {
        if (!entry.isUsed) entries.delete(name);
        entry.isUsed = false;
      }
    }
  }
}
