import { fromDouble, toDouble } from '../../base/number.js';
import {
  addDown,
  addUp,
  down,
  EVERYTHING,
  excludesZero,
  type Interval,
  multiplyDown,
  multiplyUp,
  over,
  overlap,
  times,
  up,
} from './interval.js';
import { isFixed, type Term } from './term.js';

const NO: Interval = { lo: 0, hi: 0 };
const YES: Interval = { lo: 1, hi: 1 };
const MAYBE: Interval = { lo: 0, hi: 1 };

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
    lo = addDown(lo, multiplyDown(factor, factor > 0 ? arg.lo : arg.hi));
    hi = addUp(hi, multiplyUp(factor, factor > 0 ? arg.hi : arg.lo));
  }
  return { lo, hi };
}

export function productOf(args: readonly Term[], skip = -1): Interval {
  let result = YES;
  for (let index = 0; index < args.length; index++) if (index !== skip) result = times(result, args[index] as Term);
  return result;
}

export function ratioOf(a: Term, b: Term): Interval {
  if (excludesZero(b)) return over(a, b);
  const size = b.integer ? Math.max(Math.abs(a.lo), Math.abs(a.hi)) : Infinity;
  return { lo: a.lo >= 0 && b.lo >= 0 ? 0 : -size, hi: size };
}

export function floorOf({ lo, hi }: Interval): Interval {
  return { lo: Math.floor(lo), hi: Math.floor(hi) };
}

function remainderOf(a: Term, b: Term): Interval {
  if (b.lo <= 0 || a.lo < 0) return { lo: Math.min(0, addDown(b.lo, 1)), hi: Math.max(0, addUp(b.hi, -1)) };
  if (a.hi < b.lo) return a;
  if (isFixed(b) && Number.isSafeInteger(a.hi) && (a.lo % b.lo) + (a.hi - a.lo) < b.lo) {
    return { lo: a.lo % b.lo, hi: a.hi % b.lo };
  }
  return { lo: 0, hi: Math.min(a.hi, addUp(b.hi, -1)) };
}

/** Returns the position in a select's `args` of the item that this index picks. */
export function slotOf({ args, offset }: Term, index: number): number {
  return Math.max(1, Math.min(args.length - 1, index - offset + 1));
}

function selectionOf(term: Term): Interval {
  const index = term.args[0] as Term;
  let lo = Infinity;
  let hi = -Infinity;
  for (let slot = slotOf(term, index.lo), last = slotOf(term, index.hi); slot <= last; slot++) {
    const item = term.args[slot] as Term;
    lo = Math.min(lo, item.lo);
    hi = Math.max(hi, item.hi);
  }
  return { lo, hi };
}

function maxOf(args: readonly Term[]): Interval {
  let lo = -Infinity;
  let hi = -Infinity;
  for (const arg of args) {
    lo = Math.max(lo, arg.lo);
    hi = Math.max(hi, arg.hi);
  }
  return { lo, hi };
}

function conjunctionOf(args: readonly Term[]): Interval {
  let result = YES;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] as Term;
    if (arg.hi === 0) return NO;
    if (arg.lo === 0) result = MAYBE;
  }
  return result;
}

function distinctnessOf(args: readonly Term[]): Interval {
  let apart = true;
  let lo = Infinity;
  let hi = -Infinity;
  for (let index = 0; index < args.length; index++) {
    const a = args[index] as Term;
    lo = Math.min(lo, a.integer ? a.lo : -Infinity);
    hi = Math.max(hi, a.hi);
    for (let other = 0; other < index; other++) {
      const b = args[other] as Term;
      if (!overlap(a, b)) continue;
      if (a === b || (isFixed(a) && isFixed(b))) return NO;
      apart = false;
    }
  }
  return verdict(apart, hi - lo + 1 < args.length);
}

function membershipOf({ lo, hi }: Term, members: readonly number[]): Interval {
  let inside = 0;
  for (const member of members) if (member >= lo && member <= hi) inside++;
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
  return { lo: Math.min(...ends(number.lo, down)), hi: Math.max(...ends(number.hi, up)) };
}

/** Computes a term's interval from the intervals of its arguments. */
export function forward(term: Term): Interval {
  const { args, offset } = term;
  const a = args[0] as Term;
  const b = args[1] as Term;
  term.store?.budget.scan(args.length + term.numbers.length);
  switch (term.operation) {
    case 'atMost':
      return verdict(a.hi <= offset, a.lo > offset);
    case 'equals':
      return verdict(a.lo === offset && a.hi === offset, a.lo > offset || a.hi < offset);
    case 'not':
      return verdict(a.hi === 0, a.lo === 1);
    case 'and':
      return conjunctionOf(args);
    case 'sum':
      return sumOf(term);
    case 'select':
      return selectionOf(term);
    case 'member':
      return membershipOf(a, term.numbers);
    case 'max':
      return maxOf(args);
    case 'product':
      return productOf(args);
    case 'divide':
      return ratioOf(a, b);
    case 'floor':
      return floorOf(a);
    case 'quotient':
      return floorOf(ratioOf(a, b));
    case 'remainder':
      return remainderOf(a, b);
    case 'distinct':
      term.store?.budget.scan(args.length ** 2);
      return distinctnessOf(args);
    case 'ordered':
      return verdict(a.hi <= b.lo, a.lo > b.hi);
    case 'cast':
      return castOf(term, a, b);
    case 'constant':
    case 'variable':
      return term;
  }
}
