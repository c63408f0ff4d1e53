// The all-ranks proof runs the steps on lists whose length is a variable. It is sound because every fact that it states
// is true of every real call. Facts may be left out, but are never made up, so if the solver finds no values that meet
// a question, then no call meets it.
//
// - A list is a length and a function from an index to an item (lists.ts). Facts about all of its items are stored here
//   through facts.ts, and reach the solver only when a question needs them (instantiation.ts).
// - A comprehension or a loop is run for one symbolic index at a time (iteration.ts, evaluator.ts, executor.ts). State
//   that a loop carries between iterations is known only through its invariants (invariants.ts).
// - Sums, products and counts are fresh variables with a few known properties (folds.ts).
import type { Store } from '../solver/store.js';
import { sameTerm, settled, type Term } from '../solver/term.js';

/** An application of the uninterpreted function `source`. All that is known is that equal indices give equal values. */
export interface Read {
  readonly kind: 'read';
  readonly source: object;
  readonly index: Term;
  readonly value: Term;
}

/** A universally quantified fact: `state` asserts it for one index below `length`. */
export interface ForAll {
  readonly kind: 'forAll';
  readonly length: Term;
  /** For each list that the fact reads, maps the index of a read elsewhere to the index to instantiate the fact at. */
  readonly triggers: readonly { readonly source: object; indexFor(read: Term): Term }[];
  /** The indices that the fact treats specially, such as `axis` in `i != axis`. */
  readonly points: readonly Term[];
  state(index: Term): void;
}

/** A deferred fact, stated after `delay` failed tries. Early tries state it only if the question involves `subject`. */
export interface Lemma {
  readonly kind: 'lemma';
  readonly subject: Term | undefined;
  readonly delay: number;
  state(): void;
}

/** A memoised result, kept so that the same request gives the same terms again. */
interface Note {
  readonly kind: 'note';
  readonly topic: string;
  readonly owner: object;
  readonly key: Term;
  readonly value: unknown;
}

export type Entry = Read | ForAll | Lemma | Note | { readonly kind: 'fact'; readonly condition: Term };

/** Holds the reads and the deferred facts about one path's lists, which the solver's store can't represent. */
export class Knowledge {
  readonly entries: Entry[] = [];
  private silent = false;

  constructor(readonly store: Store) {}

  add(entry: Entry): void {
    this.store.budget.spend(1);
    this.entries.push(entry);
  }

  state(condition: Term): void {
    if (condition.lo === 1) return;
    this.add({ kind: 'fact', condition });
    if (!this.silent) this.store.assume(condition);
  }

  read(source: object, at: Term, make: () => Term): Term {
    const index = settled(at);
    this.payForSearch();
    for (const entry of this.entries) {
      if (entry.kind === 'read' && entry.source === source && sameTerm(settled(entry.index), index)) return entry.value;
    }
    const value = make();
    this.add({ kind: 'read', source, index, value });
    return value;
  }

  private payForSearch(): void {
    this.store.budget.spend(1 + (this.entries.length >> 3));
  }

  notes(topic: string): Note[] {
    this.payForSearch();
    return this.entries.filter((entry): entry is Note => entry.kind === 'note' && entry.topic === topic);
  }

  remember<Value>(topic: string, owner: object, key: Term, make: () => Value): Value {
    const known = this.notes(topic).find((note) => note.owner === owner && sameTerm(settled(note.key), settled(key)));
    if (known) return known.value as Value;
    const value = make();
    this.add({ kind: 'note', topic, owner, key, value });
    return value;
  }

  /** Runs `action`, and then forgets what it stated and built. */
  tentatively<Result>(action: () => Result): Result {
    const { length } = this.entries;
    try {
      return this.store.tentatively(action);
    } finally {
      this.entries.length = length;
    }
  }

  /** Runs `action` and returns its entries without assuming them. Only its reads at constant indices stay recorded. */
  silently<Result>(action: () => Result): { result: Result; entries: Entry[] } {
    const { silent, entries } = this;
    const { length } = entries;
    this.silent = true;
    try {
      return { result: action(), entries: entries.slice(length) };
    } finally {
      this.silent = silent;
      entries.push(...entries.splice(length).filter((entry) => entry.kind === 'read' && !entry.index.store));
    }
  }
}
