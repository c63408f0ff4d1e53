// Symbolic list operations. They keep lengths symbolic where possible, and build each item lazily.
import type { Span } from '../../base/source.js';
import { MAX_LIST_LENGTH } from '../run/limits.js';
import { add, shift, subtract } from '../solver/linear.js';
import { equal, max, min, select } from '../solver/logic.js';
import { constant, isFixed, type Term, ZERO } from '../solver/term.js';
import type { Context } from './context.js';
import { type List, listOf, MAX_OPEN_LENGTH, merge, numberOf, type Symbolic, termAt } from './values.js';

type TermFor = (value: number) => Term | undefined;

export function lazyNumbers({ path }: Context, length: Term, make: TermFor): List {
  const made: (Symbolic | undefined)[] = [];
  const at = (index: number): Symbolic | undefined => {
    if (index >= length.hi) return undefined;
    if (made[index]) return made[index];
    path.store.budget.spend(1);
    const term = make(index);
    const item = term && numberOf(term);
    // A term that is built during a tentative solver query is discarded afterwards, so it must not be cached.
    if (path.store.depth === 0) made[index] = item;
    return item;
  };
  return { kind: 'list', length, numeric: true, at };
}

/**
 * Builds a term that equals `termFor(index)`, for a symbolic `index` from `from` to `to`. Values for which `termFor`
 * has no term are taken to be impossible.
 */
export function byValue(index: Term, from: number, to: number, termFor: TermFor): Term | undefined {
  const first = Math.max(index.lo, from);
  const last = Math.min(index.hi, to);
  if (first === last) return termFor(first);
  const terms: (Term | undefined)[] = [];
  if (last - first > MAX_OPEN_LENGTH) index.store?.budget.spend(2 * (last - first));
  for (let value = first; value <= last; value++) terms.push(termFor(value));
  const firstKnown = terms.find(Boolean);
  for (let at = 0; at < terms.length; at++) terms[at] ??= terms[at - 1] ?? firstKnown;
  return firstKnown && select(index, terms as Term[], first);
}

/** Returns a copy of the list with `value` at `index`. The index just past the end appends. */
export function withItem(context: Context, list: List, index: Term, value: Symbolic): List {
  const length = max([list.length, shift(index, 1)]);
  const items: Symbolic[] = [];
  for (let at = 0; at < Math.min(length.hi, list.length.hi + 1); at++) {
    const old = (at < list.length.hi && list.at(at)) || value;
    const item = merge(equal(index, constant(at)), value, old);
    if (!item) return withItem(context, list, constant(context.path.choose(index, 0, list.length.hi)), value);
    items.push(item);
  }
  return listOf(items, length);
}

export function take(list: List, count: Term): List {
  return { kind: 'list', length: min([list.length, count]), numeric: list.numeric, at: list.at };
}

export function drop(context: Context, list: List, count: Term, span: Span): List {
  if (!list.numeric) {
    const items = context.items(list, span);
    return listOf(items.slice(context.path.choose(min([count, list.length]), 0, items.length)));
  }
  return lazyNumbers(context, max([subtract(list.length, count), ZERO]), (index) =>
    byValue(count, 0, list.length.hi - 1 - index, (dropped) => termAt(list, dropped + index)),
  );
}

export function concat(context: Context, a: List, b: List, span: Span): List {
  if (a.length.lo + b.length.lo > MAX_LIST_LENGTH) context.fault(span);
  if (a.length.hi === 0 || b.length.hi === 0) return a.length.hi === 0 ? b : a;
  if (!a.numeric || !b.numeric || (isFixed(a.length) && isFixed(b.length) && a.length.lo > 0 && b.length.lo === 1)) {
    return listOf([...context.items(a, span), ...context.items(b, span)]);
  }
  return lazyNumbers(context, add(a.length, b.length), (index) =>
    byValue(a.length, 0, Infinity, (first) => (index < first ? termAt(a, index) : termAt(b, index - first))),
  );
}

export function reverse(context: Context, list: List, span: Span): List {
  if (!list.numeric) return listOf(context.items(list, span).reverse());
  return lazyNumbers(context, list.length, (index) => fromEnd(list, index));
}

/** The item that stands `distance` before the last, or `padding` where the list is too short. */
export function fromEnd(list: List, distance: number, padding?: Term): Term | undefined {
  return byValue(list.length, 0, Infinity, (length) =>
    length > distance ? termAt(list, length - 1 - distance) : padding,
  );
}
