// A fold over a list of any length, such as its sum or the number of items that a filter keeps, is a fresh variable.
// This file states facts about such variables.
import { product } from '../solver/arithmetic.js';
import { exactBound } from '../solver/exact-bounds.js';
import { add, shift, subtract, total } from '../solver/linear.js';
import { all, atMost, below, distinct, equal, implies, not, pick } from '../solver/logic.js';
import { constant, GiveUp, ONE, type Term, TRUE, ZERO } from '../solver/term.js';
import { booleanOf, type List, listOf, numberOf, paddedItems } from '../symbolic/values.js';
import { type Facts, type FoldName, pointsOf, within } from './knowledge.js';
import type { ItemAt, LazyList } from './lists.js';
import { anyNumberOf, areEqualLong, containsLong, everyIndex, isLong, itemOf, lazyList, numberAt } from './lists.js';

/** The delay for facts that few questions need: they are stated only after this many tries have failed. */
const RARELY_NEEDED = 2;

type TermAt = (index: Term) => Term;

/** A set of indices, such as those that a filter keeps, or those that it drops. */
interface IndexSet {
  readonly count: Term;
  has(index: Term): Term;
}

interface Fold {
  readonly value: Term;
  /** The folded list is meaningful only in the calls that meet this condition. */
  readonly guard: Term;
}

/** States that `value` equals the same fold of any equal list. The fact is used for questions about `subject`. */
function compareFolds(facts: Facts, topic: FoldName, list: List, value: Term, subject: Term): void {
  for (const note of facts.knowledge.entriesOf(topic)) {
    const other = note.value as Fold;
    if (other.value === subject) continue;
    const both = facts.under(other.guard);
    both.later(subject, 1, () =>
      both.state(implies(areEqualLong(both, list, note.source as List), equal(value, other.value))),
    );
  }
}

/** Returns the variable for this fold of this list, and creates it on first use. */
function foldOf(facts: Facts, topic: FoldName, list: List, make: () => Term): Term {
  const { value } = facts.knowledge.remember<Fold>(topic, list, ZERO, () => ({ value: make(), guard: facts.guard }));
  compareFolds(facts, topic, list, value, value);
  return value;
}

function allAtLeast(facts: Facts, list: List, least: Term): Term {
  return everyIndex(facts, list.length, (index) => atMost(least, numberAt(list, index)));
}

/** States that a sum or product of no items is `unit`, and that items of at least `unit` never lower it. */
function describeFold(facts: Facts, list: List, value: Term, unit: Term): void {
  facts.later(value, 0, () => {
    const growing = facts.under(allAtLeast(facts, list, unit));
    growing.state(atMost(unit, value));
    growing.each(list.length, (index) => atMost(numberAt(list, index), value));
    facts.state(implies(equal(list.length, ZERO), equal(value, unit)));
  });
  facts.later(value, RARELY_NEEDED, () =>
    facts.state(implies(equal(list.length, ONE), equal(value, numberAt(list, ZERO)))),
  );
}

function sumOf(facts: Facts, list: LazyList): Term {
  const { lo, integer } = anyNumberOf(facts, list);
  if (!isLong(list)) return total(paddedItems(list, ZERO));
  if (list.parts) return total(list.parts.map((part) => sumOf(facts, part)));
  const sum = foldOf(facts, 'sum', list, () => facts.variable(lo >= 0 ? 0 : -Infinity, Infinity, integer));
  describeFold(facts, list, sum, ZERO);
  facts.later(sum, 1, () => facts.state(implies(allAtLeast(facts, list, ONE), atMost(list.length, sum))));
  return sum;
}

/** A sum of ones and zeros is treated as a count, because the proof has more facts about counts than about sums. */
export function sumOrCount(facts: Facts, list: LazyList): Term {
  const { lo, hi, integer } = anyNumberOf(facts, list);
  if (!isLong(list) || !integer || lo < 0 || hi > 1) return sumOf(facts, list);
  return countOf(facts, list.madeFrom ?? list, (index) => equal(numberAt(list, index), ONE));
}

export function productOf(facts: Facts, list: LazyList): Term {
  const { lo, integer } = anyNumberOf(facts, list);
  if (!isLong(list)) return product(paddedItems(list, ONE));
  if (list.parts) return product(list.parts.map((part) => productOf(facts, part)));
  const least = lo >= 0 ? Number(lo >= 1) : -Infinity;
  const most = list.maxProduct ?? Infinity;
  const result = foldOf(facts, 'product', list, () => facts.variable(least, most, integer));
  describeFold(facts, list, result, ONE);
  const { sliceOf } = list;
  if (sliceOf) {
    facts.later(result, 0, () =>
      facts.state(implies(allAtLeast(facts, sliceOf, ONE), atMost(result, productOf(facts, sliceOf)))),
    );
  }
  facts.later(result, 1, () => {
    if (lo >= 1) return;
    const noZero = everyIndex(facts, list.length, (index) => not(equal(numberAt(list, index), ZERO)));
    facts.state(equal(noZero, not(equal(result, ZERO))));
    facts.state(implies(allAtLeast(facts, list, ZERO), atMost(ZERO, result)));
  });
  return result;
}

/** Returns the greatest or the least item of a list, which must not be empty. */
export function extremeOf(facts: Facts, list: List, which: 'max' | 'min'): Term {
  const item = anyNumberOf(facts, list);
  const { integer } = item;
  const [lo, hi] = integer ? [exactBound(item, -1), exactBound(item, 1)] : [item.lo, item.hi];
  const extreme = foldOf(facts, which, list, () => facts.variable(lo, hi, integer));
  facts.later(extreme, 0, () => facts.some(list.length, (index) => equal(numberAt(list, index), extreme)));
  const isBounded = (term: Term): Term => (which === 'max' ? atMost(term, extreme) : atMost(extreme, term));
  facts.each(list.length, (index) => isBounded(numberAt(list, index)));
  return extreme;
}

/** Returns the first index of a number in a list, or the list's length if it does not occur. */
export function indexOf(facts: Facts, list: List, wanted: Term): Term {
  const { length } = list;
  const isAt = (index: Term): Term => equal(numberAt(list, index), wanted);
  if (!isLong(list)) {
    const indices = Array.from({ length: length.hi }, (_, at) => constant(at));
    return indices.reduceRight((later, at) => pick(all([below(at, length), isAt(at)]), at, later), length);
  }
  const first = facts.knowledge.remember('indexOf', list, wanted, () => facts.index(length));
  facts.state(atMost(first, length));
  facts.state(implies(below(first, length), isAt(first)));
  facts.each(length, (index) => implies(below(index, first), not(isAt(index))));
  return first;
}

/** States that if `valueAt` gives distinct integers on a set, the greatest and least differ by at least `count - 1`. */
function statePigeonhole(facts: Facts, length: Term, { count, has }: IndexSet, valueAt: TermAt): void {
  const several = facts.under(below(ZERO, count));
  const [least, greatest] = [several.some(length, has), several.some(length, has)];
  several.state(atMost(shift(count, -1), subtract(valueAt(greatest), valueAt(least))));
}

export function distinctOf(facts: Facts, list: List): Term {
  const { knowledge } = facts;
  const { length } = list;
  const termAt = (index: Term): Term => {
    const item = itemOf(list, index);
    if (item && !('term' in item && !item.term.unbounded)) throw new GiveUp('lists or tensors must be distinct');
    return item?.term ?? ZERO;
  };
  const { integer } = facts.probe(length, termAt).result;
  if (list.start) return TRUE;
  const distinct = knowledge.remember('distinct', list, ZERO, () => facts.variable(0, 1));
  const holds = facts.under(distinct);
  // Distinctness is stated as "a function maps each item back to its index", which quantifies over one index, not two.
  const indexOf = (): Term => facts.index(length);
  holds.later(undefined, 0, () => {
    holds.each(length, (index) => equal(knowledge.read(indexOf, termAt(index), indexOf), index));
    if (integer) statePigeonhole(holds, length, { count: length, has: () => TRUE }, termAt);
  });
  const fails = facts.under(not(distinct));
  fails.later(distinct, 0, () => {
    const first = facts.index(length);
    fails.some(length, (second) => all([within(first, second), equal(termAt(first), termAt(second))]));
  });
  return distinct;
}

/** States that a set is no larger than a list that covers it, and no smaller than a list of distinct members. */
function compareCounts(facts: Facts, source: List, { count, has }: IndexSet, names: List, offset: Term): void {
  const onlyNamed = facts.every(source.length, (index, inner) =>
    implies(has(index), containsLong(inner, names, numberOf(add(index, offset)))),
  );
  facts.state(implies(onlyNamed, atMost(count, names.length)));
  const indexAt: TermAt = (at) => subtract(numberAt(names, at), offset);
  const everyNamed = (test: TermAt): Term => everyIndex(facts, names.length, (at) => test(indexAt(at)));
  const allNamed = everyNamed((index) => all([within(index, source.length), has(index)]));
  const once = 'item' in names ? distinctOf(facts, names) : distinct(paddedItems(names, ZERO));
  facts.state(implies(all([allNamed, once]), atMost(names.length, count)));
  facts.later(count, RARELY_NEEDED, () => {
    const named = countOf(facts, names, (at) => within(indexAt(at), source.length));
    const allHad = everyNamed((index) => implies(within(index, source.length), has(index)));
    facts.state(implies(all([allHad, once]), atMost(named, count)));
  });
}

/** Returns a variable for the number of indices of `source` that pass `keeps`, and states what is known of it. */
function countOf(facts: Facts, source: List, keeps: TermAt): Term {
  const { length, start } = source;
  const probe = facts.probe(length, keeps);
  const verdicts = lazyList(length, false, (index) => booleanOf(keeps(index)));
  const count = foldOf(facts, 'count', verdicts, () => facts.variable(0, length.hi));
  facts.state(atMost(count, length));
  // Another filter may keep exactly the indices that this one drops, and then its count is the length minus this count.
  const opposite = lazyList(length, false, (index) => booleanOf(not(keeps(index))));
  compareFolds(facts, 'count', opposite, subtract(length, count), count);
  const kept: IndexSet = { count, has: keeps };
  const dropped: IndexSet = { count: subtract(length, count), has: (index) => not(keeps(index)) };

  // Tests such as `i not in axes` and `i != axis`, or their negations, list indices, which bounds the count.
  facts.later(count, 0, () => {
    for (const entry of probe.entries) {
      if (entry.kind !== 'lacks') continue;
      const [names, value] = [entry.source as List, entry.value as Term];
      if (!start || !('item' in names) || !names.numeric || !anyNumberOf(facts, names).integer) continue;
      if (probe.result !== not(value)) compareCounts(facts, source, dropped, names, start);
      if (probe.result !== value) compareCounts(facts, source, kept, names, start);
    }
    const points = pointsOf(probe);
    if (points.length === 0) return;
    for (const side of [dropped, kept]) compareCounts(facts, source, side, listOf(points.map(numberOf)), ZERO);
  });

  facts.later(count, RARELY_NEEDED, () => {
    const once = facts.knowledge.entriesOf('distinct').find((note) => note.source === source);
    const byItem = once && source.numeric && anyNumberOf(facts, source).integer;
    for (const side of [kept, dropped]) {
      facts.each(length, (index) => implies(side.has(index), below(ZERO, side.count)));
      if (byItem) statePigeonhole(facts.under(once.value as Term), length, side, (index) => numberAt(source, index));
      else statePigeonhole(facts, length, side, (index) => index);
    }
  });
  return count;
}

/** Builds a filtered list. Each of its items comes from some index of `source` that passes `keeps`. */
export function filtered(facts: Facts, source: List, numeric: boolean, keeps: TermAt, itemAt: ItemAt): LazyList {
  const count = countOf(facts, source, keeps);
  const list: LazyList = lazyList(count, numeric, (index) => {
    const origin = facts.knowledge.read(list, index, () => facts.index(source.length));
    return facts.knowledge.remember('item', list, origin, () => {
      const latest = add(index, subtract(source.length, count));
      const isKept = all([atMost(index, origin), atMost(origin, latest), below(origin, source.length), keeps(origin)]);
      facts.under(within(index, count)).state(isKept);
      return itemAt(origin);
    });
  });
  return list;
}
