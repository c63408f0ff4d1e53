import { productOf, slotOf, sumOf } from './forward.js';
import { addDown, addUp, excludesZero, type Interval, over, overlap, times } from './interval.js';
import type { Store } from './store.js';
import { isFixed, type Operation, type Term } from './term.js';

function within(store: Store, term: Term, { lo, hi }: Interval): void {
  store.demand(term, lo, hi);
}

/** Rules out one value of a term. An interval has no holes, so this works only if the value is at one of its ends. */
function exclude(store: Store, term: Term, value: number): void {
  if (!term.integer || !Number.isSafeInteger(value)) return;
  if (term.lo === value) store.demand(term, value + 1, Infinity);
  else if (term.hi === value) store.demand(term, -Infinity, value - 1);
}

function sum(store: Store, term: Term): void {
  for (let index = 0; index < term.args.length; index++) {
    const rest = sumOf(term, index);
    const factor = term.numbers[index] as number;
    const share = { lo: addDown(term.lo, -rest.hi), hi: addUp(term.hi, -rest.lo) };
    within(store, term.args[index] as Term, factor === 1 ? share : over(share, { lo: factor, hi: factor }));
  }
}

function product(store: Store, term: Term): void {
  if (excludesZero(term)) for (const factor of term.args) exclude(store, factor, 0);
  term.args.forEach((factor, index) => {
    const rest = productOf(term.args, index);
    if (excludesZero(rest)) within(store, factor, over(term, rest));
  });
}

function quotient(store: Store, term: Term, a: Term, b: Term): void {
  if (b.lo <= 0) return;
  const next = addUp(term.hi, 1);
  const { lo, hi } = times({ lo: term.lo, hi: next }, b);
  store.demand(a, lo, addUp(hi, -1));
  if (term.lo > 0) store.demand(b, 1, over(a, term).hi);
  if (next > 0 && a.lo >= 0) store.demand(b, addDown(Math.floor(over(a, { lo: next, hi: next }).lo), 1), Infinity);
}

function remainder(store: Store, term: Term, a: Term, b: Term): void {
  if (b.lo <= 0) return;
  store.demand(b, addDown(term.lo, 1), Infinity);
  if (a.lo < 0) return;
  store.demand(a, term.lo, Infinity);
  if (a.lo > term.hi) {
    // The divisor goes into the dividend at least once here, so the dividend is at least the divisor.
    store.demand(b, 1, a.hi);
    store.demand(a, b.lo, Infinity);
    const times = a.parents.find(({ operation, args }) => operation === 'quotient' && args[0] === a && args[1] === b);
    if (times) store.demand(times, 1, Infinity);
  }
  if (isFixed(term) && isFixed(b) && Number.isSafeInteger(a.hi + b.lo)) {
    const gap = (from: number, to: number): number => (((to - from) % b.lo) + b.lo) % b.lo;
    store.demand(a, a.lo + gap(a.lo, term.lo), a.hi - gap(term.lo, a.hi));
  }
}

function max(store: Store, term: Term): void {
  for (const arg of term.args) store.demand(arg, -Infinity, term.hi);
  const reaching = term.args.filter(({ hi }) => hi >= term.lo);
  if (reaching.length === 1) store.demand(reaching[0] as Term, term.lo, Infinity);
}

function select(store: Store, term: Term, index: Term): void {
  const { args, offset } = term;
  let first = slotOf(term, index.lo);
  let last = slotOf(term, index.hi);
  while (first < last && !overlap(term, args[first] as Term)) first++;
  while (first < last && !overlap(term, args[last] as Term)) last--;
  const lo = first === 1 ? -Infinity : first - 1 + offset;
  store.demand(index, lo, last === args.length - 1 ? Infinity : last - 1 + offset);
  if (first === last) within(store, args[first] as Term, term);
}

function member(store: Store, term: Term, value: Term): void {
  const { numbers } = term;
  if (term.lo === 1) {
    const inside = numbers.filter((number) => number >= value.lo && number <= value.hi);
    store.demand(value, Math.min(...inside), Math.max(...inside));
    return;
  }
  let { lo, hi } = value;
  while (numbers.includes(lo)) lo++;
  while (numbers.includes(hi)) hi--;
  store.demand(value, lo, hi);
}

function distinct(store: Store, { args, lo }: Term): void {
  if (lo !== 1) return;
  for (const taken of args.filter(isFixed)) {
    store.budget.scan(4 * args.length);
    for (const other of args) if (other !== taken) exclude(store, other, taken.lo);
  }
}

function and(store: Store, { args, lo }: Term): void {
  const open = args.filter((arg) => arg.lo === 0);
  // A false conjunction decides a part only if all its other parts are true.
  if (lo === 1 || open.length === 1) for (const arg of open) store.demand(arg, lo, lo);
}

/** `a` and `b` are the term's first two arguments. An operation with no rule never narrows its arguments. */
const RULES: Partial<Record<Operation, (store: Store, term: Term, a: Term, b: Term) => void>> = {
  sum,
  product,
  divide: (store, term, a, b) => {
    if (excludesZero(b)) within(store, a, times(term, b));
    if (excludesZero(term)) within(store, b, over(a, term));
  },
  floor: (store, { lo, hi }, a) => store.demand(a, lo, addUp(hi, 1)),
  quotient,
  remainder,
  max,
  select,
  atMost: (store, { lo, offset }, a) => {
    if (lo === 1) store.demand(a, -Infinity, offset);
    else store.demand(a, a.integer ? addDown(offset, 1) : offset, Infinity);
  },
  equals: (store, { lo, offset }, a) => (lo === 1 ? store.demand(a, offset, offset) : exclude(store, a, offset)),
  member,
  distinct,
  not: (store, { lo }, a) => store.demand(a, 1 - lo, 1 - lo),
  and,
};

/** Propagates a term's interval down to its arguments. For a boolean term, it is called once the value is known. */
export function backward(store: Store, term: Term): void {
  RULES[term.operation]?.(store, term, term.args[0] as Term, term.args[1] as Term);
}
