const kindOf = (key: string): string | undefined => key.split(' ', 1)[0];

/** Keeps the last result under each key, for as long as it is asked for with the very same inputs. */
export class Memo {
  private readonly entries = new Map<string, { readonly inputs: readonly unknown[]; readonly result: unknown }>();
  private readonly asked = new Set<string>();

  /** A key's first word is its kind, which must always stand for one type of result. */
  get<Result>(key: string, inputs: readonly unknown[], compute: () => Result): Result {
    this.asked.add(key);
    const known = this.entries.get(key);
    const isSame = known?.inputs.length === inputs.length && known.inputs.every((input, at) => input === inputs[at]);
    if (isSame) return known.result as Result;
    const result = compute();
    this.entries.set(key, { inputs, result });
    return result;
  }

  /** Drops what was not asked for since the last sweep. A kind that was not asked for at all was only not needed. */
  sweep(): void {
    const kinds = new Set([...this.asked].map(kindOf));
    for (const key of this.entries.keys()) if (!this.asked.has(key) && kinds.has(kindOf(key))) this.entries.delete(key);
    this.asked.clear();
  }
}
