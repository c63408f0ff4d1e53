import { cast, divide, floor, product, quotient, remainder } from './arithmetic.js';
import { add, Linear, shift } from './linear.js';
import { all, among, atMost, distinct, equal, max, not, pick, select } from './logic.js';
import type { Store } from './store.js';
import { constant, isFixed, type Operation, settled, type Term } from './term.js';

/** What a term is apart from its arguments and its interval. */
export type Form = Pick<Term, 'operation' | 'offset' | 'numbers'>;
type Builder = (args: readonly [Term, Term, ...Term[]], form: Form, store: Store) => Term;

const BUILDERS: Record<Exclude<Operation, 'constant' | 'variable'>, Builder> = {
  sum: (args, { numbers, offset }) =>
    args.reduce((sum, arg, at) => sum.add(arg, numbers[at] as number), Linear.of(constant(offset))).toTerm(),
  product,
  divide: ([a, b]) => divide(a, b),
  floor: ([a]) => floor(a),
  quotient: ([a, b]) => quotient(a, b),
  remainder: ([a, b]) => remainder(a, b),
  max,
  select: ([index, ...items], { offset }) => {
    const isChoice = items.length === 2 && offset === 0 && index.lo >= 0 && index.hi <= 1;
    return isChoice ? pick(index, items[1] as Term, items[0]) : select(index, items, offset);
  },
  cast: ([a, b], _, store) => cast(store, a, b),
  atMost: ([a], { offset }) => atMost(a, constant(offset)),
  equals: ([a], { offset }) => equal(a, constant(offset)),
  ordered: ([a, b]) => atMost(a, b),
  member: ([a], { numbers }) => among(a, numbers),
  distinct,
  not: ([a]) => not(a),
  and: all,
};

/** Builds a term with the same operation as the given one, which has arguments, but with new ones. */
export function rebuild(store: Store, form: Form, args: readonly Term[]): Term {
  return BUILDERS[form.operation as keyof typeof BUILDERS](args as [Term, Term], form, store);
}

/** Collects `roots` and all their subterms, without looking inside a term whose value is known. */
export function partsOf(roots: readonly Term[]): Set<Term> {
  const parts = new Set(roots);
  for (const term of parts) for (const arg of term.args) if (arg.store && !isFixed(arg)) parts.add(arg);
  return parts;
}

/**
 * Rebuilds constraints with the known equations substituted into them. A new term has the same value as the old one, so
 * it inherits its interval. This can show that two terms are equal, which intervals alone can't.
 */
function rewriteOnce(store: Store, constraints: readonly Term[], relatesQuotients: boolean): Term[] {
  const replacements = new Map<Term, Term>();
  const rewritten = new Map<Term, Term>();

  function replace(atom: Term, by: Term): void {
    replacements.set(atom, by);
    rewritten.clear();
  }

  /** Takes a sum whose value is fixed, and solves that equation for one of its atoms, to substitute it elsewhere. */
  function learn(sum: Term): void {
    const equation = Linear.of(constant(sum.offset - sum.lo));
    for (const [at, arg] of sum.args.entries()) equation.add(value(arg), sum.numbers[at] as number);
    const solvable = equation.atoms.filter((atom, at) => {
      if (!atom.store || Math.abs(equation.factors[at] as number) !== 1) return false;
      return equation.integer && !partsOf(equation.atoms.toSpliced(at, 1)).has(atom);
    });
    const atom = solvable.findLast(({ operation }) => operation === 'variable') ?? solvable.at(-1);
    if (!atom) return;
    const sign = equation.extract((other) => other === atom).factors[0] as number;
    replace(atom, new Linear().add(equation.toTerm(), -sign).toTerm());
  }

  /** States that floor(a / b) is floor((a - 1) / b) + 1 exactly when b divides a. */
  function relateQuotient(term: Term): void {
    const [a, b] = term.args as [Term, Term];
    const rest = store.find('remainder', term.args);
    if (!rest || b.lo <= 0) return;
    const previous = quotient(shift(a, -1), b);
    if (!partsOf([previous]).has(term)) replace(term, add(previous, equal(rest, constant(0))));
  }

  /** Rewrites a term from its arguments, even if its value is already known. */
  function structure(term: Term): Term {
    let result = rewritten.get(term);
    if (result) return result;
    rewritten.set(term, term);
    result = replacements.get(term);
    if (result) result = value(result);
    else {
      const args = term.args.map(value);
      const stale = term.operation === 'max' || args.some((arg, at) => arg !== term.args[at]);
      result = stale ? rebuild(store, term, args) : term;
      if (replacements.has(result)) result = value(result);
    }
    store.restrict(result, term.lo, term.hi);
    rewritten.set(term, result);
    return result;
  }

  function value(term: Term): Term {
    const known = settled(term);
    return known.store && !store.failed ? structure(term) : known;
  }

  const before = store.demanded.length;
  const parts = partsOf(constraints);
  store.budget.spend(parts.size);
  for (const term of parts) if (term.operation === 'quotient' && relatesQuotients) relateQuotient(term);
  for (const term of constraints) if (term.operation === 'sum' && isFixed(term)) learn(term);
  const next = constraints.map((term) => (store.failed ? term : structure(term)));
  return [...new Set([...next, ...store.demanded.slice(before)])].filter((term) => term.store);
}

/** Returns the constraints with equations substituted. The store is marked as failed if they are contradictory. */
export function rewrite(store: Store, constraints: readonly Term[]): readonly Term[] {
  const once = store.failed ? constraints : rewriteOnce(store, constraints, false);
  return store.failed ? once : rewriteOnce(store, once, true);
}
