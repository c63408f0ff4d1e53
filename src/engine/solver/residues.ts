// A polynomial's remainder depends only on the remainders of its unknowns. So n * (n - 1) is even, as 0 and 1 show.
import { remember } from '../../base/collections.js';
import type { Term } from './term.js';

const MAX_COMBINATIONS = 4096;
const MAX_PARTS = 40;

const isPolynomial = ({ operation }: Term): boolean => operation === 'sum' || operation === 'product';

/** The remainder of an integer term, if it is the same in all calls. */
export function fixedRemainder(polynomial: Term, modulus: number): number | undefined {
  const parts = new Set([polynomial]);
  for (const part of parts) {
    if (!part.integer || !part.store || parts.size > MAX_PARTS) return undefined;
    if (isPolynomial(part)) for (const arg of part.args) parts.add(arg);
  }
  const unknowns = [...parts].filter((part) => !isPolynomial(part));
  const combinations = modulus ** unknowns.length;
  if (combinations > MAX_COMBINATIONS || unknowns.length === parts.size) return undefined;
  const reduced = (value: number): number => ((value % modulus) + modulus) % modulus;
  const remainderAt = (combination: number): number => {
    const known = new Map(unknowns.map((term, at) => [term, Math.floor(combination / modulus ** at) % modulus]));
    const of = (term: Term): number => remember(known, term, () => fromArguments(term));
    const fromArguments = ({ operation, args, numbers, offset }: Term): number =>
      operation === 'sum'
        ? args.reduce((sum, arg, at) => reduced(sum + reduced(numbers[at] as number) * of(arg)), reduced(offset))
        : args.reduce((product, arg) => reduced(product * of(arg)), 1);
    polynomial.store?.budget.spend(parts.size);
    return of(polynomial);
  };
  const first = remainderAt(0);
  for (let combination = 1; combination < combinations; combination++) {
    if (remainderAt(combination) !== first) return undefined;
  }
  return first;
}
