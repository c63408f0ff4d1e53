import { Linear } from '../solver/linear.js';
import { isBoolean } from '../solver/logic.js';
import type { Term } from '../solver/term.js';
import { type Formula, formula, negation } from './formula.js';

const factorsOf = (term: Term): readonly Term[] => (term.operation === 'product' ? term.args : [term]);

/** Divides the terms by a positive integer factor that all their addends share. Undefined if there is none. */
function cancelled(terms: readonly Term[]): Formula[] | undefined {
  const sums = terms.map((term) => Linear.of(term));
  const products = sums.flatMap(({ atoms }) => atoms.map(factorsOf));
  const common = products[0]?.find(
    (factor) => factor.integer && factor.lo > 0 && products.every((each) => each.includes(factor)),
  );
  if (!common || sums.some(({ offset }) => offset !== 0)) return undefined;
  const divided = (factors: readonly Term[]): Formula =>
    formula('product', factors.toSpliced(factors.indexOf(common), 1));
  return sums.map(({ atoms, factors }) => formula('sum', atoms.map(factorsOf).map(divided), 0, factors));
}

function readableComparison(term: Term): Formula | undefined {
  const { operation, offset } = term;
  const compared = term.args[0] as Term;
  const [a, b] = compared.args as [Term, Term];
  // For a boolean `b`, `b == 1` is just `b`, and `b == 0` is its negation.
  if (operation === 'equals' && isBoolean(compared)) return offset === 1 ? compared : negation(compared);
  if (operation === 'equals' && compared.operation === 'remainder' && offset === 0) {
    const args = cancelled([a, b]);
    return args && formula('equals', [formula('remainder', args)]);
  }
  // `floorDiv(a, b) <= 2` is `a < 3 * b`, and `a / b <= 2` is `a <= 2 * b`.
  if (operation === 'atMost' && compared.operation === 'quotient' && b.lo > 0) {
    return formula('atMost', [formula('sum', [a, b], 0, [1, -offset - 1])], -1);
  }
  if (operation === 'atMost' && compared.operation === 'divide' && b.lo > 0) {
    return formula('atMost', [formula('sum', [a, b], 0, [1, -offset])]);
  }
  // A common factor cancels: `n * d == 768 * n` is `d == 768`. It also cancels in an integer `<= -1`, which is `< 0`.
  const withZero = offset === 0 || (operation === 'atMost' && offset === -1 && compared.integer);
  const args = withZero && !compared.unbounded ? cancelled([compared]) : undefined;
  return args && formula(operation, args, offset);
}

/** Rewrites a term into an equal formula that reads better than the solver's normal form, if there is one. */
export function readableForm(term: Term): Formula | undefined {
  if (term.operation === 'equals' || term.operation === 'atMost') return readableComparison(term);
  const args = term.operation === 'divide' || term.operation === 'quotient' ? cancelled(term.args) : undefined;
  return args && formula(term.operation, args);
}
