// The counterpart of ../symbolic/lists.ts for lists of any length. An item is computed on demand, at a symbolic index.
import { add, finite, shift, subtract } from '../solver/linear.js';
import { all, below, equal, max, min, not, pick } from '../solver/logic.js';
import { constant, GiveUp, isFixed, ONE, settled, type Term, TRUE, ZERO } from '../solver/term.js';
import type { List, Scalar, Symbolic } from '../symbolic/values.js';
import { areEqual, MAX_OPEN_LENGTH, merge, numberOf } from '../symbolic/values.js';
import type { Facts } from './knowledge.js';

/** Returns an item, or undefined if no call has one at that index. Out of range, the result is meaningless. */
export type ItemAt = (index: Term) => Symbolic | undefined;

export interface LazyList extends List {
  readonly item?: ItemAt;
  /** The lists that this one is the concatenation of. */
  readonly parts?: readonly LazyList[];
  /** The list that this one is a contiguous slice of, possibly reversed. */
  readonly sliceOf?: LazyList;
  /** The list that this one was mapped from, item by item. */
  readonly madeFrom?: List;
}

/** A list of at most this many items is expanded item by item, which loses no information. */
export const MAX_SHORT_LENGTH = 8;

function isLongLength(length: Term): boolean {
  return length.hi > (isFixed(length) ? MAX_OPEN_LENGTH : MAX_SHORT_LENGTH);
}

export function isLong(value: Symbolic): boolean {
  return value.kind === 'list' && isLongLength(value.length);
}

export function lazyList(length: Term, numeric: boolean, item: ItemAt): LazyList {
  const at = (index: number): Symbolic | undefined => {
    if (index >= length.hi) return undefined;
    if (index > MAX_OPEN_LENGTH) throw new GiveUp('a list of any length is taken apart');
    return item(constant(index));
  };
  return { kind: 'list', length: settled(length), numeric, at, item };
}

/** Makes a list whose items are unknowns. `make` creates the variable for an index when it is first read. */
export function unknownList(facts: Facts, length: Term, kind: Scalar['kind'], make: (index: Term) => Term): LazyList {
  const list: LazyList = lazyList(length, kind === 'number', (index) => ({
    kind,
    term: facts.knowledge.read(list, index, () => make(settled(index))),
  }));
  return list;
}

/** Builds the list that is `a` where `test` holds and `b` elsewhere. */
export function mergeLong(test: Term, a: List, b: List): List {
  const numeric = a.numeric && b.numeric;
  const short = numeric && !isLong(a) && !isLong(b) && merge(test, a, b);
  if (short) return short as List;
  return lazyList(pick(test, a.length, b.length), numeric, (index) => either(test, index, itemsOf(a), itemsOf(b)));
}

function itemsOf(list: List): ItemAt {
  return (index) => itemOf(list, index);
}

/** Reads the item at `index` from `ifTrue` where `test` holds, and from `ifFalse` elsewhere. */
function either(test: Term, index: Term, ifTrue: ItemAt, ifFalse: ItemAt): Symbolic | undefined {
  const a = test.hi === 1 ? ifTrue(index) : undefined;
  const b = test.lo === 0 ? ifFalse(index) : undefined;
  if (!a || !b) return a ?? b;
  const merged = merge(test, a, b, mergeLong);
  if (!merged) throw new GiveUp('a list has items of two kinds');
  return merged;
}

export function itemOf(list: LazyList, index: Term): Symbolic | undefined {
  (index.store ?? list.length.store)?.budget.spend(1);
  if (index.hi < 0 || Math.max(0, index.lo) >= list.length.hi) return undefined;
  if (list.start) return numberOf(add(list.start, index));
  if (list.item) return list.item(index);
  const first = Math.max(0, index.lo);
  const last = Math.min(index.hi, list.length.hi - 1);
  if (last - first > MAX_OPEN_LENGTH) throw new GiveUp('a long list is read at an unknown index');
  function from(at: number): ItemAt {
    return () => either(at === last ? TRUE : equal(index, constant(at)), index, () => list.at(at), from(at + 1));
  }
  return from(first)(index);
}

/** Reads an item from a list of numbers. It returns 1 where the list has no such item. */
export function numberAt(list: List, index: Term): Term {
  const item = itemOf(list, index);
  if (item && item.kind !== 'number') throw new GiveUp('a list of numbers holds something else');
  return item ? finite(item.term) : ONE;
}

/** Returns an arbitrary item of a list of numbers. Its interval and its `integer` flag hold for all the items. */
export function anyNumberOf(facts: Facts, list: List): Term {
  return facts.probe(list.length, (index) => numberAt(list, index)).result;
}

type ItemTest = (item: Symbolic, facts: Facts) => Term;

export function everyOf(facts: Facts, list: List, test: ItemTest, named?: () => Term): Term {
  const holdsAt = (index: Term, inner: Facts): Term => {
    const item = itemOf(list, index);
    return item ? test(item, inner) : TRUE;
  };
  return everyIndex(facts, list.length, holdsAt, named);
}

/** Like `Facts.every`, but a short range is expanded into a conjunction. */
export function everyIndex(facts: Facts, ...[length, test, named]: Parameters<Facts['every']>): Term {
  if (isLongLength(length)) return facts.every(length, test, named);
  const failures = Array.from({ length: length.hi }, (_, at) => {
    const exists = below(constant(at), length);
    return all([exists, not(test(constant(at), facts.under(exists)))]);
  });
  return all(failures.map(not));
}

export function areEqualLong(facts: Facts, left: Symbolic, right: Symbolic): Term {
  return areEqual(left, right, (a, b, sameLength) =>
    everyIndex(facts.under(sameLength), (a.length.hi <= b.length.hi ? a : b).length, (index, inner) => {
      const [first, second] = [itemOf(a, index), itemOf(b, index)];
      return first && second ? areEqualLong(inner, first, second) : TRUE;
    }),
  );
}

export function containsLong(facts: Facts, list: List, value: Symbolic): Term {
  const differs: ItemTest = (item, inner) => not(areEqualLong(inner, value, item));
  if (value.kind !== 'number') return not(everyOf(facts, list, differs));
  const named = (): Term => facts.knowledge.remember('lacks', list, value.term, () => facts.variable(0, 1));
  return not(everyOf(facts, list, differs, named));
}

/** Makes a contiguous slice of a list. `indexFor` gives the index in the list for an index in the slice. */
function slice(list: LazyList, length: Term, indexFor: (index: Term) => Term): LazyList {
  const items = lazyList(length, list.numeric, (index) => itemOf(list, indexFor(index)));
  return { ...items, sliceOf: list.sliceOf ?? list };
}

export function take(list: List, count: Term): LazyList {
  return slice(list, min([list.length, count]), (index) => index);
}

export function drop(list: List, count: Term): LazyList {
  return slice(list, max([subtract(list.length, count), ZERO]), (index) => add(index, count));
}

export function reverse(list: List): LazyList {
  return slice(list, list.length, (index) => subtract(shift(list.length, -1), index));
}

export function concat(a: List, b: List): LazyList {
  if (a.length.hi === 0 || b.length.hi === 0) return a.length.hi === 0 ? b : a;
  const afterFirst: ItemAt = (index) => itemOf(b, subtract(index, a.length));
  const item: ItemAt = (index) => either(below(index, a.length), index, itemsOf(a), afterFirst);
  return { ...lazyList(add(a.length, b.length), a.numeric && b.numeric, item), parts: [a, b] };
}

/** Replaces the item at index `at`. If that index is just past the end, the item is appended. */
export function withItem(list: List, at: Term, value: Symbolic): LazyList {
  const item: ItemAt = (index) => either(equal(index, at), index, () => value, itemsOf(list));
  return lazyList(max([list.length, shift(at, 1)]), list.numeric && value.kind === 'number', item);
}
