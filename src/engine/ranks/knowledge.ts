// The all-ranks proof runs the steps on lists whose length is a variable. It is sound because every fact that it states
// is true of every real call. Facts may be left out, but are never made up, so if the solver finds no values that meet
// a question, then no call meets it.
//
// - A list is a length and a function from an index to an item (lists.ts). Facts about all of its items are stored here
//   through `Facts`, and reach the solver only when a question needs them (instantiation.ts).
// - A comprehension or a loop is run for one symbolic index at a time (iteration.ts, executor.ts). State that a loop
//   carries between iterations is known only through its invariants (invariants.ts).
// - Sums, products and counts are fresh variables with a few known properties (folds.ts).
import type { Num } from '../../base/number.js';
import { quotient } from '../solver/arithmetic.js';
import { Linear } from '../solver/linear.js';
import { all, atMost, below, implies, not } from '../solver/logic.js';
import { partsOf } from '../solver/rewrite.js';
import type { Store } from '../solver/store.js';
import { constant, sameTerm, settled, type Term, TRUE, ZERO } from '../solver/term.js';

/** A memoised result for a `source` and an index, kept so that the same request gives the same terms again. */
interface Note<Kind, Value> {
  readonly kind: Kind;
  readonly source: object;
  readonly index: Term;
  readonly value: Value;
}

/** An application of the uninterpreted function `source`. All that is known is that equal indices give equal values. */
export type Read = Note<'read', Term>;
type Topic = 'item' | 'round' | 'call' | 'lacks' | 'distinct' | 'indexOf' | FoldName;
export type FoldName = 'sum' | 'product' | 'max' | 'min' | 'count';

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

type Entry = Read | ForAll | Lemma | Note<Topic, unknown> | { readonly kind: 'fact'; readonly condition: Term };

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

  read(source: object, index: Term, make: () => Term): Term {
    return this.remember('read', source, index, make);
  }

  /** Returns the entries, and charges the budget for a search through them. */
  private scanned(): readonly Entry[] {
    this.store.budget.spend(1 + (this.entries.length >> 3));
    return this.entries;
  }

  entriesOf<Kind extends Entry['kind']>(kind: Kind): (Entry & { kind: Kind })[] {
    return this.scanned().filter((entry): entry is Entry & { kind: Kind } => entry.kind === kind);
  }

  remember<Value>(kind: Topic | 'read', source: object, at: Term, make: () => Value): Value {
    const index = settled(at);
    for (const entry of this.scanned()) {
      const isSame = entry.kind === kind && entry.source === source && sameTerm(settled(entry.index), index);
      if (isSame) return entry.value as Value;
    }
    const value = make();
    this.add({ kind, source, index, value } as Entry);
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

/** A condition on an index. The `facts` that it receives are guarded by the index being in range. */
export type Test = (index: Term, facts: Facts) => Term;

/** The result of evaluating a test at an arbitrary index, with the reads and facts that this produced. */
interface Probe<Result> {
  readonly index: Term;
  readonly result: Result;
  readonly entries: readonly Entry[];
}

export function within(index: Term, length: Term): Term {
  return all([atMost(ZERO, index), below(index, length)]);
}

/** If `term` is linear in `variable`, returns a function that solves `term == value` for the variable. */
function inverseOf(term: Term, variable: Term): ((value: Term) => Term) | undefined {
  const sum = Linear.of(term);
  const [factor] = sum.extract((atom) => atom === variable).factors;
  if (!factor || !sum.integer || partsOf(sum.atoms).has(variable)) return undefined;
  const rest = sum.toTerm();
  return (value) => {
    const scaled = new Linear().add(value, Math.sign(factor)).add(rest, -Math.sign(factor)).toTerm();
    return Math.abs(factor) === 1 ? scaled : quotient(scaled, constant(Math.abs(factor)));
  };
}

/** Lists the indices that a probed condition tests its index against, such as `axis` in `i != axis`. */
export function pointsOf({ index, result, entries }: Probe<Term>): Term[] {
  const stated = entries.flatMap((entry) => (entry.kind === 'fact' ? entry.condition : []));
  const equations = [...partsOf([result, ...stated])].filter(({ operation }) => operation === 'equals');
  const points = equations.flatMap(({ args, offset }) => inverseOf(args[0] as Term, index)?.(constant(offset)) ?? []);
  return [...new Set(points)];
}

/**
 * States facts for the calls that meet `guard`. Other calls never reach this point in the steps, so their terms are
 * meaningless here, and every fact is stated as an implication from the guard.
 */
export class Facts {
  constructor(
    readonly knowledge: Knowledge,
    readonly guard: Term,
  ) {}

  under(condition: Term): Facts {
    return new Facts(this.knowledge, all([this.guard, condition]));
  }

  state(condition: Term): void {
    this.knowledge.state(implies(this.guard, condition));
  }

  later(subject: Term | undefined, delay: number, state: () => void): void {
    this.knowledge.add({ kind: 'lemma', subject, delay, state: () => this.guard.hi === 1 && state() });
  }

  variable(lo: Num, hi: Num, integer = true): Term {
    return this.knowledge.store.variable(lo, hi, integer);
  }

  /** Makes a variable whose interval covers every index below `length`. The caller states that it is in range. */
  index(length: Term): Term {
    return this.variable(0, Math.max(1, length.hi));
  }

  /** Evaluates at an unconstrained index, so the intervals of the result hold for every index in range. */
  probe<Result>(length: Term, evaluate: (index: Term, facts: Facts) => Result): Probe<Result> {
    const index = this.index(length);
    return { index, ...this.knowledge.silently(() => evaluate(index, this.under(within(index, length)))) };
  }

  /** States that some index below `length` passes the test, and returns that index. */
  some(length: Term, test: Test): Term {
    const index = this.index(length);
    this.state(within(index, length));
    this.state(test(index, this.under(within(index, length))));
    return index;
  }

  /** States that every index below `length` passes the test. Only the indices that a question reads are used. */
  each(length: Term, test: Test, probe: Probe<Term> = this.probe(length, test)): void {
    const triggers: ForAll['triggers'] = probe.entries.flatMap((entry) => {
      const indexFor = entry.kind === 'read' && inverseOf(entry.index, probe.index);
      return indexFor ? [{ source: entry.source, indexFor }] : [];
    });
    const state = (index: Term): void => {
      const inRange = this.under(within(index, length));
      if (inRange.guard.hi === 1) inRange.state(test(index, inRange));
    };
    this.knowledge.add({ kind: 'forAll', length, triggers, points: pointsOf(probe), state });
  }

  /** Builds the condition that every index below `length` passes. `named` may supply an existing variable for it. */
  every(length: Term, test: Test, named: () => Term = () => this.variable(0, 1)): Term {
    if (length.hi === 0) return TRUE;
    const probe = this.probe(length, test);
    if (probe.result.lo === 1) return TRUE;
    const holds = named();
    this.under(holds).each(length, test, probe);
    const fails = this.under(not(holds));
    fails.later(holds, 0, () => fails.some(length, (index, facts) => not(test(index, facts))));
    return holds;
  }
}
