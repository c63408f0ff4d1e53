// Shortens formulas. The solver's normal form does the algebra, and this file drops what the conditions make redundant.
import { Linear } from '../solver/linear.js';
import { isBoolean } from '../solver/logic.js';
import { constant, FALSE, type Operation, type Term, TRUE } from '../solver/term.js';
import type { Formula, Sizes } from './sizes.js';
import { conjunction, difference, equality, formula, negation, variablesOf } from './sizes.js';

/** Each name costs a solver query, and a formula with more names than this is unlikely to equal one of them. */
const MAX_NAMES_TRIED = 4;

const factorsOf = (term: Term): readonly Term[] => (term.operation === 'product' ? term.args : [term]);

/** Applies an operation to terms divided by a positive integer factor of all their addends, if they have one. */
function cancelled(terms: readonly Term[], operation: Operation, offset = 0): Formula | undefined {
  const sums = terms.map((term) => Linear.of(term));
  const products = sums.flatMap(({ atoms }) => atoms.map(factorsOf));
  const common = products[0]?.find(
    (factor) => factor.integer && factor.lo > 0 && products.every((each) => each.includes(factor)),
  );
  if (!common || sums.some((sum) => sum.offset !== 0)) return undefined;
  const divided = (factors: readonly Term[]): Formula =>
    formula('product', factors.toSpliced(factors.indexOf(common), 1));
  const args = sums.map(({ atoms, factors }) => formula('sum', atoms.map(factorsOf).map(divided), 0, factors));
  return formula(operation, args, offset);
}

/** Rewrites a term into an equal formula that reads better than the solver's normal form, if there is one. */
function readableForm(term: Term): Formula | undefined {
  const { operation, offset } = term;
  if (operation === 'divide' || operation === 'quotient') return cancelled(term.args, operation);
  if (operation !== 'equals' && operation !== 'atMost') return undefined;
  const compared = term.args[0] as Term;
  const [a, b] = compared.args as [Term, Term];
  // For a boolean `b`, `b == 1` is just `b`, and `b == 0` is its negation.
  if (operation === 'equals' && isBoolean(compared)) return offset === 1 ? compared : negation(compared);
  if (operation === 'equals' && compared.operation === 'remainder' && offset === 0) {
    const rest = cancelled([a, b], 'remainder');
    return rest && formula('equals', [rest]);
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
  return withZero && !compared.unbounded ? cancelled([compared], operation, offset) : undefined;
}

/** Simplifies each condition under the assumption of all the others, which keeps their conjunction equivalent. */
function simplifyEach(sizes: Sizes, conditions: readonly Formula[]): Formula[] {
  const result = [...conditions];
  // Going backwards means that of two equivalent conditions, the earlier one is kept.
  for (let at = result.length - 1; at >= 0; at--) {
    const simpler = simplify(sizes.where(...result.toSpliced(at, 1)), result[at] as Formula);
    result.splice(at, 1, ...conjunctsOf(simpler));
  }
  return result;
}

export function conjunctsOf(condition: Formula): Formula[] {
  if (condition.value === 1) return [];
  return condition.operation === 'and' ? condition.args.flatMap(conjunctsOf) : [condition];
}

/** Lists the terms that a nested `select` or `max` can evaluate to. */
function alternativesOf(term: Term): Term[] {
  if (term.operation === 'select') return term.args.slice(1).flatMap(alternativesOf);
  return term.operation === 'max' ? term.args.flatMap(alternativesOf) : [term];
}

function simplifySelect(sizes: Sizes, term: Term): Formula {
  const [index, ...items] = term.args as [Term, ...Term[]];
  const simpler = items.map((item, at) => {
    const below = at > 0 ? [negation(formula('atMost', [index], term.offset + at - 1))] : [];
    const above = at < items.length - 1 ? [formula('atMost', [index], term.offset + at)] : [];
    return simplify(sizes.where(...below, ...above), item);
  });
  return { ...term, args: [simplify(sizes, index), ...simpler] };
}

function simplifyMax(sizes: Sizes, term: Term): Formula {
  let args: Formula[] = term.args.map((arg) => simplify(sizes, arg));
  for (const arg of args.toReversed()) {
    const others = args.filter((other) => other !== arg);
    if (others.length > 0 && sizes.proves(formula('atMost', [difference(arg, formula('max', others))]))) args = others;
  }
  return formula('max', args);
}

function simplifyParts(sizes: Sizes, term: Term): Formula {
  if (term.operation === 'and') return conjunction(simplifyEach(sizes, term.args));
  if (term.operation === 'max') return simplifyMax(sizes, term);
  if (term.operation === 'select') {
    const alternatives = [...new Set(alternativesOf(term))];
    const same = [...alternatives, formula('max', alternatives)].find((each) => sizes.proves(equality(term, each)));
    return same ? simplify(sizes, same) : simplifySelect(sizes, term);
  }
  const plain = readableForm(term);
  return plain ? simplify(sizes, plain) : { ...term, args: term.args.map((arg) => simplify(sizes, arg)) };
}

/** Returns a simpler formula that has the same value for all of these sizes. */
function simplify(sizes: Sizes, given: Formula): Formula {
  const term = sizes.termOf(given);
  if (term.args.length === 0) return term;
  if (isBoolean(term) && term.operation !== 'not') {
    if (sizes.proves(term)) return TRUE;
    if (sizes.proves(negation(term))) return FALSE;
  }
  return sizes.termOf(simplifyParts(sizes, term));
}

/** Simplifies a dimension, down to a single name if it always equals one, as `2 * floorDiv(n, 2)` does for even n. */
export function simplifyDimension(sizes: Sizes, dimension: Formula): Formula {
  const simpler = simplify(sizes, dimension);
  if (simpler.args.length === 0) return simpler;
  const names = variablesOf(simpler).map((index) => sizes.variable(index));
  if (names.length > MAX_NAMES_TRIED) return simpler;
  return names.find((name) => sizes.proves(equality(simpler, name))) ?? simpler;
}

/** Rewrites a condition on one name as equivalent bounds if it can, such as `h >= 3` for `floorDiv(h, 3) >= 1`. */
function asBounds(sizes: Sizes, condition: Formula, all: readonly Formula[]): Formula[] {
  const [index, ...others] = variablesOf(condition);
  if (index === undefined || others.length > 0) return [condition];
  const onThisName = all.filter((each) => variablesOf(each).every((other) => other === index));
  const allowed = sizes.where(...onThisName);
  const name = allowed.variable(index);
  const found = allowed.find();
  const only = typeof found === 'string' ? undefined : equality(name, constant(found[index] as number));
  // Past 2^53 the end of an interval has been rounded, so it is not the exact bound that the condition sets.
  const ends = [
    ...(Number.isSafeInteger(name.lo) ? [negation(formula('atMost', [name], name.lo - 1))] : []),
    ...(Number.isSafeInteger(name.hi) ? [formula('atMost', [name], name.hi)] : []),
  ];
  const bounds = only && allowed.proves(only) ? [only] : ends;
  return sizes.where(...bounds).proves(condition) ? bounds : [condition];
}

/** Returns conditions that are together equivalent to the given ones, with none that the others imply. */
export function simplifyConditions(sizes: Sizes, given: readonly Formula[]): Formula[] {
  const plain = [...new Set(given.flatMap((condition) => conjunctsOf(sizes.termOf(condition))))];
  const fewer = simplifyEach(sizes, plain);
  const bounded = fewer.flatMap((condition) => asBounds(sizes, condition, fewer));
  return simplifyEach(sizes, bounded);
}
