import { compare, isInteger, type Num, toDouble } from '../../base/number.js';
import { isWithinMagnitude } from '../run/limits.js';
import { down, up } from './interval.js';
import type { Store } from './store.js';

/**
 * Every operation is total, so a term has a value even where the steps would not compute it: a zero divisor gives 0,
 * and an index outside a `select` gives its nearest item. Booleans are 0 and 1, and strings are numbered.
 */
export type Operation =
  | 'constant'
  | 'variable'
  /** `offset` plus each argument times its entry in `numbers`. */
  | 'sum'
  | 'product'
  | 'divide'
  | 'floor'
  /** The quotient of two integers, rounded down. */
  | 'quotient'
  | 'remainder'
  | 'max'
  /** The first argument picks one of the rest, counting from `offset`. */
  | 'select'
  /** A cast of the first argument to the data type whose code is the second. */
  | 'cast'
  /** These two compare the argument with `offset`, by `<=` and by `==`. */
  | 'atMost'
  | 'equals'
  /** The first argument is at most the second. Unlike `atMost`, it can compare infinities. */
  | 'ordered'
  /** The argument is among `numbers`. */
  | 'member'
  | 'distinct'
  | 'not'
  | 'and';

export const NONE: readonly never[] = [];

/** A function of a call's unknowns, with an interval that holds its value in every call still under consideration. */
export class Term {
  lo = -Infinity;
  hi = Infinity;
  integer = true;
  /** True if the term may be infinite, in which case it can be compared but not used in arithmetic. */
  unbounded = false;
  /** A constant's exact value. */
  value: Num | undefined = undefined;
  /** The value that a search tries first for a variable. */
  preferred: number | undefined = undefined;
  /** True for a variable that is a rank or the length of a list. */
  isLength = false;
  /** The dimensions of one input share this object, which bounds any product of them. */
  productLimit: { readonly max: Num } | undefined = undefined;
  /** Exact bounds, for a term whose bounds are too large for a double to represent. */
  exactly: { readonly min: Num; readonly max: Num } | undefined = undefined;
  readonly parents: Term[] = [];
  /** Scratch space for propagation and for traversals. */
  queued = false;
  round = 0;
  wakes = 0;
  visited = 0;
  group = 0;

  constructor(
    /** Constants belong to no store. */
    readonly store: Store | undefined,
    readonly id: number,
    readonly operation: Operation,
    readonly args: readonly Term[] = NONE,
    readonly offset: number = 0,
    readonly numbers: readonly number[] = NONE,
  ) {}
}

/** The prover cannot follow the steps any further. Not an Error, as it is expected and needs no stack. */
export class GiveUp {
  constructor(readonly reason: string) {}
}

function newConstant(value: Num): Term {
  if (!isWithinMagnitude(value)) throw new GiveUp('a number is past the limit on its size');
  const term = new Term(undefined, -1, 'constant');
  const double = toDouble(value);
  const exact = typeof value === 'number';
  term.value = value;
  term.lo = exact ? double : down(double);
  term.hi = exact ? double : up(double);
  term.integer = isInteger(value);
  term.unbounded = exact && !term.integer;
  return term;
}

const SMALL_CONSTANTS = Array.from({ length: 64 }, (_, value) => newConstant(value));

export function constant(value: Num): Term {
  return (typeof value === 'number' && SMALL_CONSTANTS[value]) || newConstant(value);
}

export const ZERO = constant(0);
export const ONE = constant(1);
export const FALSE = ZERO;
export const TRUE = ONE;

export function truth(value: boolean): Term {
  return value ? TRUE : FALSE;
}

/** Whether the interval has been narrowed to a single exact value, which is then `lo`. */
export function isFixed(term: Term): boolean {
  return term.lo === term.hi && (Number.isSafeInteger(term.lo) || term.operation === 'variable');
}

/** Returns a constant if the term has been narrowed to a single integer, and otherwise the term itself. */
export function settled(term: Term): Term {
  return term.store && term.lo === term.hi && Number.isSafeInteger(term.lo) ? constant(term.lo) : term;
}

export const areIntegers = (terms: readonly Term[]): boolean => terms.every(({ integer }) => integer);

export function sameTerm(a: Term, b: Term): boolean {
  return (
    a === b || (a.lo === b.lo && a.value !== undefined && b.value !== undefined && compare(a.value, b.value) === 0)
  );
}

/** Orders terms by creation. This is the canonical order for the arguments of a commutative operation. */
export function byAge(a: Term, b: Term): number {
  return a.id - b.id || a.lo - b.lo || 0;
}
