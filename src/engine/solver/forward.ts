import { fromDouble, toDouble } from '../../base/number.js';
import type { Interval } from './interval.js';
import * as interval from './interval.js';
import { areIntegers, isFixed, type Operation, type Term } from './term.js';

const NO: Interval = { lo: 0, hi: 0 };
const YES: Interval = { lo: 1, hi: 1 };
const MAYBE: Interval = { lo: 0, hi: 1 };
const EVERYTHING: Interval = { lo: -Infinity, hi: Infinity };

const isTrue = ({ lo }: Term): boolean => lo === 1;
const isFalse = ({ hi }: Term): boolean => hi === 0;

function verdict(certain: boolean, impossible: boolean): Interval {
  if (certain) return YES;
  return impossible ? NO : MAYBE;
}

/** Computes a sum's interval, leaving out the argument at index `skip`. */
export function sumOf({ store, args, numbers, offset }: Term, skip = -1): Interval {
  store?.budget.scan(4 * args.length);
  let lo = offset;
  let hi = offset;
  for (let index = 0; index < args.length; index++) {
    if (index === skip) continue;
    const arg = args[index] as Term;
    const factor = numbers[index] as number;
    lo = interval.addDown(lo, interval.multiplyDown(factor, factor > 0 ? arg.lo : arg.hi));
    hi = interval.addUp(hi, interval.multiplyUp(factor, factor > 0 ? arg.hi : arg.lo));
  }
  return { lo, hi };
}

export function productOf(args: readonly Term[], skip = -1): Interval {
  return args.reduce((result, arg, index) => (index === skip ? result : interval.times(result, arg)), YES);
}

export function ratioOf(a: Term, b: Term): Interval {
  if (interval.excludesZero(b)) return interval.over(a, b);
  const size = b.integer ? Math.max(Math.abs(a.lo), Math.abs(a.hi)) : Infinity;
  return { lo: a.lo >= 0 && b.lo >= 0 ? 0 : -size, hi: size };
}

export function floorOf({ lo, hi }: Interval): Interval {
  return { lo: Math.floor(lo), hi: Math.floor(hi) };
}

function remainderOf(a: Term, b: Term): Interval {
  if (b.lo <= 0 || a.lo < 0)
    return { lo: Math.min(0, interval.addDown(b.lo, 1)), hi: Math.max(0, interval.addUp(b.hi, -1)) };
  if (a.hi < b.lo) return a;
  if (isFixed(b) && Number.isSafeInteger(a.hi) && (a.lo % b.lo) + (a.hi - a.lo) < b.lo) {
    return { lo: a.lo % b.lo, hi: a.hi % b.lo };
  }
  return { lo: 0, hi: Math.min(a.hi, interval.addUp(b.hi, -1)) };
}

/** Returns the position in a select's `args` of the item that this index picks. */
export function slotOf({ args, offset }: Term, index: number): number {
  return Math.max(1, Math.min(args.length - 1, index - offset + 1));
}

/** Lists the items of a select that its index can still pick. */
export function itemsInReach(term: Term): Term[] {
  const { lo, hi } = term.args[0] as Term;
  return term.args.slice(slotOf(term, lo), slotOf(term, hi) + 1);
}

function distinctnessOf({ store, args }: Term): Interval {
  store?.budget.scan(args.length ** 2);
  let apart = true;
  for (const [index, a] of args.entries()) {
    for (let other = 0; other < index; other++) {
      const b = args[other] as Term;
      if (!interval.overlap(a, b)) continue;
      if (a === b || (isFixed(a) && isFixed(b))) return NO;
      apart = false;
    }
  }
  const { lo, hi } = interval.hull(args);
  return verdict(apart, areIntegers(args) && hi - lo + 1 < args.length);
}

function membershipOf({ numbers }: Term, { lo, hi }: Term): Interval {
  const inside = numbers.filter((member) => member >= lo && member <= hi).length;
  return verdict(inside === hi - lo + 1, inside === 0);
}

/** One cast to a data type costs about as much as this many operations on intervals. */
export const CAST_STEPS = 400;

/** A cast is monotonic, so casting the ends of an interval gives the ends of the result. */
function castOf({ store }: Term, number: Term, type: Term): Interval {
  const codes = store?.strings.codesIn(type) ?? [];
  // If several data types are possible, the result is bounded only if they are all integer types, which can't overflow.
  if (!store || (codes.length !== 1 && !store.strings.areIntegerTypes(type))) return EVERYTHING;
  store.budget.spent += CAST_STEPS * codes.length;
  const ends = (value: number, outward: (value: number) => number): number[] => {
    const end = fromDouble(Number.isSafeInteger(value) || !Number.isFinite(value) ? value : outward(value));
    const results = codes.map((code) => store.strings.cast(end, code));
    return results.map((result) => (typeof result === 'number' ? result : outward(toDouble(result))));
  };
  return { lo: Math.min(...ends(number.lo, interval.down)), hi: Math.max(...ends(number.hi, interval.up)) };
}

/** `a` and `b` are the term's first two arguments. */
const RULES: Record<Operation, (term: Term, a: Term, b: Term) => Interval> = {
  constant: (term) => term,
  variable: (term) => term,
  sum: (term) => sumOf(term),
  product: ({ args }) => productOf(args),
  divide: (_, a, b) => ratioOf(a, b),
  floor: (_, a) => floorOf(a),
  quotient: (_, a, b) => floorOf(ratioOf(a, b)),
  remainder: (_, a, b) => remainderOf(a, b),
  max: ({ args }) => ({ lo: Math.max(...args.map(({ lo }) => lo)), hi: Math.max(...args.map(({ hi }) => hi)) }),
  select: (term) => interval.hull(itemsInReach(term)),
  cast: castOf,
  atMost: ({ offset }, a) => verdict(a.hi <= offset, a.lo > offset),
  equals: ({ offset }, a) => verdict(a.lo === offset && a.hi === offset, a.lo > offset || a.hi < offset),
  ordered: (_, a, b) => verdict(a.hi <= b.lo, a.lo > b.hi),
  member: membershipOf,
  distinct: distinctnessOf,
  not: (_, a) => verdict(isFalse(a), isTrue(a)),
  and: ({ args }) => verdict(args.every(isTrue), args.some(isFalse)),
};

/** Computes a term's interval from the intervals of its arguments. */
export function forward(term: Term): Interval {
  const { args } = term;
  term.store?.budget.scan(args.length + term.numbers.length);
  return RULES[term.operation](term, args[0] as Term, args[1] as Term);
}
