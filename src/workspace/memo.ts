/** Keeps the last result under each key, for as long as it is asked for with the very same inputs. */
export class Memo {
  private readonly entries = new Map<string, { readonly inputs: readonly unknown[]; readonly result: unknown }>();

  /** A key must always stand for one type of result. */
  get<Result>(key: string, inputs: readonly unknown[], compute: () => Result): Result {
    const known = this.entries.get(key);
    const isSame = known?.inputs.length === inputs.length && known.inputs.every((input, at) => input === inputs[at]);
    if (isSame) return known.result as Result;
    const result = compute();
    this.entries.set(key, { inputs, result });
    return result;
  }
}
