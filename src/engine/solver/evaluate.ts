import { add, multiply, type Num, toDouble } from '../../base/number.js';
import { valueAt } from './exact-bounds.js';
import { slotOf } from './forward.js';
import { rebuild } from './rewrite.js';
import type { Store } from './store.js';
import { constant, isFixed, type Term } from './term.js';

/** One exact operation on fractions costs about as much as this many operations on intervals. */
const EXACT_STEPS = 20;

function known(term: Term): Num {
  // The value is passed through `constant`, which enforces the limit on the size of a number.
  return term.value ?? (isFixed(term) ? valueAt(term, term.lo) : (constant(evaluate(term)).value as Num));
}

/** The exact value that a term gets from its arguments. Every variable that it depends on must be fixed. */
export function evaluate(term: Term): Num {
  const { store, operation, args, numbers, offset } = term;
  store?.budget.spend(EXACT_STEPS);
  if (operation === 'select') return known(args[slotOf(term, toDouble(known(args[0] as Term)))] as Term);
  if (operation === 'variable') return valueAt(term, term.lo);
  const values = args.map(known);
  // A sum is added up here, because its builder gives up past 2^53. The other builders fold constants exactly.
  if (operation === 'sum')
    return values.reduce((sum, value, at) => add(sum, multiply(value, numbers[at] as number)), offset);
  return rebuild(store as Store, term, values.map(constant)).value as Num;
}
