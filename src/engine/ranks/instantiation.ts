import { remember } from '../../base/collections.js';
import { isImpossibleInOrder } from '../solver/cases.js';
import { shift } from '../solver/linear.js';
import { equal, implies } from '../solver/logic.js';
import { type Answer, search } from '../solver/search.js';
import { sameTerm, settled, type Term, ZERO } from '../solver/term.js';
import type { ForAll, Knowledge, Lemma, Read } from './knowledge.js';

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
function instantiation(knowledge: Knowledge): (attempt: number) => boolean {
  const { entries, store } = knowledge;
  const relevant = new Set<Term>();
  const stated = new Set<Lemma>();
  const indices = new Map<ForAll, Term[]>();
  const compared = new Map<Read, Set<Read>>();
  let seen = entries.length;

  function mark(term: Term): void {
    if (!term.store || relevant.has(term)) return;
    relevant.add(term);
    for (const arg of term.args) mark(arg);
  }

  /** Marks as relevant the terms in the newly stated facts, and the indices of the relevant reads. */
  function follow(): void {
    for (const entry of entries.slice(seen)) if (entry.kind === 'fact') mark(entry.condition);
    seen = entries.length;
    for (const { index, value } of knowledge.entriesOf('read').reverse()) if (relevant.has(value)) mark(index);
  }

  function apply(rule: ForAll, reads: readonly Read[], attempt: number): void {
    const used = remember(indices, rule, () => []);
    const wanted = rule.triggers.flatMap(({ source, indexFor }) =>
      reads.flatMap((read) => (read.source === source && read.index.integer ? indexFor(read.index) : [])),
    );
    const isWide = attempt >= NARROW_TRIES;
    if (isWide) wanted.push(...rule.points);
    if (attempt === TRIES - 1 || (isWide && rule.triggers.length === 0)) wanted.push(ZERO, shift(rule.length, -1));
    for (const index of wanted.map(settled)) {
      if (used.length === MAX_INSTANCES || store.failed) return;
      if (used.some((other) => sameTerm(settled(other), index))) continue;
      used.push(index);
      rule.state(index);
    }
  }

  /** States that two reads of one list give equal values if their indices are equal. */
  function compare(reads: readonly Read[]): void {
    for (const [at, a] of reads.entries()) {
      const done = remember(compared, a, () => new Set());
      for (const b of reads.slice(0, at)) {
        if (a.source !== b.source || done.has(b)) continue;
        done.add(b);
        const same = equal(a.index, b.index);
        if (same.hi === 1) knowledge.state(implies(same, equal(a.value, b.value)));
      }
    }
  }

  // Each call states the next batch of facts, and returns whether any was new.
  return (attempt) => {
    const before = entries.length + store.demanded.length;
    const isRelevant = (term?: Term): boolean => attempt >= NARROW_TRIES || (term !== undefined && relevant.has(term));
    const relevantReads = (): Read[] => {
      follow();
      return knowledge.entriesOf('read').filter(({ value }) => isRelevant(value));
    };
    store.budget.spend(store.demanded.length);
    follow();
    for (const lemma of knowledge.entriesOf('lemma')) {
      if (stated.has(lemma) || lemma.delay > attempt || !isRelevant(lemma.subject) || store.failed) continue;
      stated.add(lemma);
      lemma.state();
    }
    const reads = relevantReads();
    for (const rule of knowledge.entriesOf('forAll')) apply(rule, reads, attempt);
    compare(relevantReads());
    return entries.length + store.demanded.length > before;
  };
}

/**
 * True only if no call on the path meets the condition. If that can't be shown, `inspect` is called while the store
 * still holds the condition and the facts that were stated for it.
 */
export function isImpossible(knowledge: Knowledge, condition: () => Term, inspect?: () => void): boolean {
  const { store } = knowledge;
  const solve = (steps: number): Answer => store.tentatively(() => search(store, undefined, steps));
  return knowledge.tentatively(() => {
    const extend = instantiation(knowledge);
    const start = store.demanded.length;
    knowledge.state(condition());
    let answer: Answer = 'possible';
    for (let attempt = 0; attempt < TRIES && !store.failed; attempt++) {
      if (extend(attempt) || attempt === 0) {
        answer = solve(STEPS_PER_SEARCH);
        if (answer === 'unknown' && isImpossibleInOrder(store, start, STEPS_PER_TRY)) return true;
      }
      if (answer === 'impossible') return true;
      if (store.demanded.length - start > MAX_CONSTRAINTS) break;
    }
    if (answer === 'unknown' && solve(STEPS_PER_TRY) === 'impossible') return true;
    if (!store.failed) inspect?.();
    return store.failed;
  });
}
