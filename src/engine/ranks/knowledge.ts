// The proof for all ranks runs the steps once, on lists whose length is a variable. It rests on one rule: give each
// variable the value that it stands for in a real call, and every fact holds. Facts may be left out, but never made up,
// so where the solver finds no values that meet a question, no call does.
//
// - A list is a length, and a function from an index to an item (lists.ts). What is known of all its items is kept
//   here, unasked, until a question needs it (inquiry.ts). facts.ts is how the steps add to it.
// - A comprehension or a loop is run for one index at a time (round.ts, evaluator.ts, executor.ts). What a loop carries from one
//   round to the next is known only by its invariants (invariants.ts).
// - Sums, products and counts are variables of which a few things are known (folds.ts, filter.ts).
import type { Store } from '../solver/store.js';
import { sameTerm, settled, type Term } from '../solver/term.js';

/** One value of a function of which nothing is known but that equal indices give equal values. */
export interface Read {
  readonly kind: 'read';
  readonly source: object;
  readonly index: Term;
  readonly value: Term;
}

/** What holds for each index below some length. */
export interface Rule {
  readonly kind: 'rule';
  readonly length: Term;
  /** For each function that it reads, the index at which it does so for a given read. */
  readonly triggers: readonly { readonly source: object; indexFor(read: Term): Term }[];
  /** The indices that it singles out. */
  readonly points: readonly Term[];
  state(index: Term): void;
}

/** Facts that are stated only for a question that bears on `subject`, and only after `delay` tries without them. */
export interface Lemma {
  readonly kind: 'lemma';
  readonly subject: Term | undefined;
  readonly delay: number;
  state(): void;
}

/** A result that is kept, so that asking again gives the same terms. */
interface Note {
  readonly kind: 'note';
  readonly topic: string;
  readonly owner: object;
  readonly key: Term;
  readonly value: unknown;
}

export type Entry = Read | Rule | Lemma | Note | { readonly kind: 'fact'; readonly condition: Term };

/** What is known of the lists of one path, beyond what its store holds. */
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

  /** Runs `action` to see what it would state. Its terms stay valid, but only its reads at fixed indices are kept. */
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
