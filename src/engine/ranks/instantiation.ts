import { remember } from '../../base/collections.js';
import { isImpossibleInOrder } from '../solver/cases.js';
import { shift } from '../solver/linear.js';
import { equal, implies } from '../solver/logic.js';
import { type Answer, search } from '../solver/search.js';
import type { Store } from '../solver/store.js';
import { constant, sameTerm, settled, type Term } from '../solver/term.js';
import type { Entry, ForAll, Knowledge, Lemma, Read } from './knowledge.js';

/** Each try at a question states more facts. This many tries come first that state only facts relevant to it. */
const NARROW_TRIES = 4;
const TRIES = 7;
/** Without this limit, a fact that reads both `xs[i]` and `xs[i + 1]` would trigger itself for ever. */
const MAX_INSTANCES = 8;
/** A question is abandoned once it has this many constraints, since more would only slow the solver down. */
const MAX_CONSTRAINTS = 1500;
/** The first search is short, because most questions are either refuted or satisfied at once. */
const STEPS_PER_SEARCH = 30_000;
const STEPS_PER_TRY = 300_000;

/** Chooses which deferred facts to state for one question. A poor choice may lose a proof, but is sound. */
class Instantiation {
  private readonly relevant = new Set<Term>();
  private readonly stated = new Set<Lemma>();
  private readonly indices = new Map<ForAll, Term[]>();
  private readonly compared = new Map<Read, Set<Read>>();
  private seen: number;
  private wide = false;
  private isLast = false;

  constructor(private readonly knowledge: Knowledge) {
    this.seen = knowledge.entries.length;
  }

  /** States the next batch of facts, and returns whether any was new. */
  extend(attempt: number): boolean {
    const { entries, store } = this.knowledge;
    const before = entries.length + store.demanded.length;
    this.wide = attempt >= NARROW_TRIES;
    this.isLast = attempt === TRIES - 1;
    store.budget.spend(before);
    this.follow();
    for (const lemma of this.all('lemma')) {
      if (this.stated.has(lemma) || lemma.delay > attempt || !this.isRelevant(lemma.subject) || store.failed) continue;
      this.stated.add(lemma);
      lemma.state();
    }
    const reads = this.relevantReads();
    for (const rule of this.all('forAll')) this.apply(rule, reads);
    this.compare(this.relevantReads());
    return entries.length + store.demanded.length > before;
  }

  private all<Kind extends Entry['kind']>(kind: Kind): Extract<Entry, { kind: Kind }>[] {
    return this.knowledge.entries.filter((entry): entry is Extract<Entry, { kind: Kind }> => entry.kind === kind);
  }

  private isRelevant(term: Term | undefined): boolean {
    return this.wide || (term !== undefined && this.relevant.has(term));
  }

  private mark(term: Term): void {
    if (!term.store || this.relevant.has(term)) return;
    this.relevant.add(term);
    for (const arg of term.args) this.mark(arg);
  }

  /** Marks as relevant the terms in the newly stated facts, and the indices of the relevant reads. */
  private follow(): void {
    const { entries } = this.knowledge;
    for (const entry of entries.slice(this.seen)) if (entry.kind === 'fact') this.mark(entry.condition);
    this.seen = entries.length;
    for (const { index, value } of this.all('read').reverse()) if (this.relevant.has(value)) this.mark(index);
  }

  private relevantReads(): Read[] {
    this.follow();
    return this.all('read').filter(({ value }) => this.isRelevant(value));
  }

  private apply(rule: ForAll, reads: readonly Read[]): void {
    const used = remember(this.indices, rule, () => []);
    const wanted = rule.triggers.flatMap(({ source, indexFor }) =>
      reads.flatMap((read) => (read.source === source && read.index.integer ? indexFor(read.index) : [])),
    );
    if (this.wide) wanted.push(...rule.points);
    if (this.isLast || (this.wide && rule.triggers.length === 0)) wanted.push(constant(0), shift(rule.length, -1));
    for (const index of wanted.map(settled)) {
      if (used.length === MAX_INSTANCES || this.knowledge.store.failed) return;
      if (used.some((other) => sameTerm(settled(other), index))) continue;
      used.push(index);
      rule.state(index);
    }
  }

  /** States that two reads of one list give equal values if their indices are equal. */
  private compare(reads: readonly Read[]): void {
    for (const [at, a] of reads.entries()) {
      const done = remember(this.compared, a, () => new Set());
      for (const b of reads.slice(0, at)) {
        if (a.source !== b.source || done.has(b)) continue;
        done.add(b);
        const same = equal(a.index, b.index);
        if (same.hi === 1) this.knowledge.state(implies(same, equal(a.value, b.value)));
      }
    }
  }
}

function solve(store: Store, start: number): Answer {
  const answer = store.tentatively(() => search(store, undefined, STEPS_PER_SEARCH));
  return answer === 'unknown' && isImpossibleInOrder(store, start, STEPS_PER_TRY) ? 'impossible' : answer;
}

/**
 * True only if no call on the path meets the condition. If that can't be shown, `inspect` is called while the store
 * still holds the condition and the facts that were stated for it.
 */
export function isImpossible(knowledge: Knowledge, condition: () => Term, inspect?: () => void): boolean {
  const { store } = knowledge;
  return knowledge.tentatively(() => {
    const instantiation = new Instantiation(knowledge);
    const start = store.demanded.length;
    knowledge.state(condition());
    let answer: Answer = 'possible';
    for (let attempt = 0; attempt < TRIES && !store.failed; attempt++) {
      const isNew = instantiation.extend(attempt) || attempt === 0;
      if (isNew) answer = solve(store, start);
      if (answer === 'impossible') return true;
      if (store.demanded.length - start > MAX_CONSTRAINTS) break;
    }
    if (answer === 'unknown' && store.tentatively(() => search(store, undefined, STEPS_PER_TRY)) === 'impossible')
      return true;
    if (!store.failed) inspect?.();
    return store.failed;
  });
}
