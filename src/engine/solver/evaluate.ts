import type { Num } from '../../base/number.js';
import * as exact from '../../base/number.js';
import { valueAt } from './exact-bounds.js';
import { slotOf } from './forward.js';
import { constant, isFixed, type Term } from './term.js';

/** One exact operation on fractions costs about as much as this many operations on intervals. */
const EXACT_STEPS = 20;

function known(term: Term): Num {
  // The value is passed through `constant`, which enforces the limit on the size of a number.
  return term.value ?? (isFixed(term) ? valueAt(term, term.lo) : (constant(evaluate(term)).value as Num));
}

function ratio(a: Num, b: Num): Num {
  return b === 0 ? 0 : exact.divide(a, b);
}

/** The exact value that a term gets from its arguments. Every variable that it depends on must be fixed. */
export function evaluate(term: Term): Num {
  const { operation, args, numbers, offset } = term;
  term.store?.budget.spend(EXACT_STEPS);
  if (operation === 'select') return known(args[slotOf(term, exact.toDouble(known(args[0] as Term)))] as Term);
  const values = args.map(known);
  const [a, b] = values as [Num, Num];
  switch (operation) {
    case 'sum':
      return values.reduce((total, value, at) => exact.add(total, exact.multiply(value, numbers[at] ?? 0)), offset);
    case 'product':
      return values.reduce(exact.multiply);
    case 'divide':
      return ratio(a, b);
    case 'floor':
      return exact.floor(a);
    case 'quotient':
      return exact.floor(ratio(a, b));
    case 'remainder':
      return b === 0 ? 0 : exact.modulo(a, b);
    case 'max':
      return values.reduce((best, value) => (exact.compare(value, best) > 0 ? value : best));
    case 'cast':
      return term.store?.strings.cast(a, b as number) ?? 0;
    case 'atMost':
      return Number(exact.compare(a, offset) <= 0);
    case 'equals':
      return Number(a === offset);
    case 'ordered':
      return Number(exact.compare(a, b) <= 0);
    case 'member':
      return Number(numbers.includes(a as number));
    case 'distinct':
      return Number(new Set(values.map(exact.formatNumber)).size === values.length);
    case 'not':
      return Number(a === 0);
    case 'and':
      return Number(values.every((value) => value === 1));
    case 'constant':
    case 'variable':
      return term.value ?? valueAt(term, term.lo);
  }
}
