import type { Num } from '../../base/number.js';
import * as exact from '../../base/number.js';
import { extreme, valueAt } from './exact-bounds.js';
import { slotOf } from './forward.js';
import { constant, isFixed, type Operation, type Term } from './term.js';

/** One exact operation on fractions costs about as much as this many operations on intervals. */
const EXACT_STEPS = 20;

function known(term: Term): Num {
  // The value is passed through `constant`, which enforces the limit on the size of a number.
  return term.value ?? (isFixed(term) ? valueAt(term, term.lo) : (constant(evaluate(term)).value as Num));
}

function ratio(a: Num, b: Num): Num {
  return b === 0 ? 0 : exact.divide(a, b);
}

/** Each rule takes the values of the term's arguments. A condition gives a boolean. */
const RULES: Record<Exclude<Operation, 'select'>, (values: [Num, Num], term: Term) => Num | boolean> = {
  constant: (_, { value }) => value as Num,
  variable: (_, term) => valueAt(term, term.lo),
  sum: (values, { numbers, offset }) =>
    values.reduce((total, value, at) => exact.add(total, exact.multiply(value, numbers[at] ?? 0)), offset),
  product: (values) => values.reduce(exact.multiply),
  divide: ([a, b]) => ratio(a, b),
  floor: ([a]) => exact.floor(a),
  quotient: ([a, b]) => exact.floor(ratio(a, b)),
  remainder: ([a, b]) => (b === 0 ? 0 : exact.modulo(a, b)),
  max: (values) => extreme(values, 1),
  cast: ([a, code], { store }) => store?.strings.cast(a, code as number) ?? 0,
  atMost: ([a], { offset }) => exact.compare(a, offset) <= 0,
  equals: ([a], { offset }) => a === offset,
  ordered: ([a, b]) => exact.compare(a, b) <= 0,
  member: ([a], { numbers }) => numbers.includes(a as number),
  distinct: (values) => new Set(values.map(exact.formatNumber)).size === values.length,
  not: ([a]) => a === 0,
  and: (values) => values.every((value) => value === 1),
};

/** The exact value that a term gets from its arguments. Every variable that it depends on must be fixed. */
export function evaluate(term: Term): Num {
  const { operation, args } = term;
  term.store?.budget.spend(EXACT_STEPS);
  if (operation === 'select') return known(args[slotOf(term, exact.toDouble(known(args[0] as Term)))] as Term);
  const value = RULES[operation](args.map(known) as [Num, Num], term);
  return typeof value === 'boolean' ? Number(value) : value;
}
