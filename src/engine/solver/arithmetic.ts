// Builds products, quotients and roundings in a normal form, so that two spellings of a formula give the same term.
import * as exact from '../../base/number.js';
import { doubleAbove } from './exact-bounds.js';
import { CAST_STEPS, floorOf, ratioOf } from './forward.js';
import { excludesZero } from './interval.js';
import { add, finite, Linear, negate, shift, subtract } from './linear.js';
import { fixedRemainder } from './residues.js';
import { type Store, storeOf } from './store.js';
import { areIntegers, byAge, constant, GiveUp, sameTerm, settled, type Term, ZERO } from './term.js';

/** Each squaring doubles the number of a product's factors, so that number needs a limit. */
const MAX_FACTORS = 200;

function build(operation: 'divide' | 'floor' | 'quotient' | 'remainder', args: readonly Term[]): Term {
  return settled((storeOf(args) as Store).build(operation, args, operation !== 'divide'));
}

type Factored = { scale: exact.Num; readonly factors: Term[] };

function factorize(terms: readonly Term[], into: Factored = { scale: 1, factors: [] }): Factored {
  for (const term of terms.map(finite)) {
    if (term.value !== undefined) into.scale = constant(exact.multiply(into.scale, term.value)).value as exact.Num;
    else if (term.operation === 'product') factorize(term.args, into);
    else if (term.operation === 'sum' && term.args.length === 1 && term.offset === 0) {
      factorize([constant(term.numbers[0] as number), term.args[0] as Term], into);
    } else into.factors.push(term);
    if (into.factors.length > MAX_FACTORS) throw new GiveUp(`a product has more than ${MAX_FACTORS} factors`);
  }
  return into;
}

function productOfFactors(factors: readonly Term[]): Term {
  const first = factors[0] as Term;
  if (factors.length === 1) return first;
  const store = first.store as Store;
  const term = store.build('product', factors, areIntegers(factors));
  const limit = first.productLimit;
  if (limit && factors.every((factor, at) => factor.productLimit === limit && factor !== factors[at - 1])) {
    store.restrict(term, -Infinity, doubleAbove(limit.max));
    if (typeof limit.max !== 'number') term.exactly = { min: 0, max: limit.max };
  }
  return term;
}

export function product(terms: readonly Term[]): Term {
  const { scale, factors } = factorize(terms);
  if (scale === 0 || factors.length === 0) return constant(scale);
  const ratio = factors.findIndex(({ operation }) => operation === 'divide');
  if (ratio >= 0) {
    const [a, b] = (factors.splice(ratio, 1)[0] as Term).args as [Term, Term];
    return divide(product([constant(scale), a, ...factors]), b);
  }
  factors.sort(byAge);
  if (typeof scale === 'number') return new Linear().add(productOfFactors(factors), scale).toTerm();
  if (scale.d === 1n) return productOfFactors([...factors, constant(scale)]);
  return divide(product([constant(exact.ratio(scale.s * scale.n)), ...factors]), constant(exact.ratio(scale.d)));
}

/** Removes each of `some` from a product's factors, and returns the rest. Undefined if the product lacks one. */
export function otherFactors(factors: readonly Term[], some: readonly Term[]): Term[] | undefined {
  const others = [...factors];
  for (const factor of some) {
    if (!others.includes(factor)) return undefined;
    others.splice(others.indexOf(factor), 1);
  }
  return others;
}

/** Simplifies `a / b` to a product if `b` is not zero and all of its factors are also factors of `a`. */
function cancel(a: Term, b: Term): Term | undefined {
  if (!excludesZero(b)) return undefined;
  const above = factorize([a]);
  const below = factorize([b]);
  const others = otherFactors(above.factors, below.factors);
  if (!others) return undefined;
  const scale = exact.divide(above.scale, below.scale);
  return exact.isInteger(scale) ? product([constant(scale), ...others]) : undefined;
}

export function divide(dividend: Term, divisor: Term): Term {
  const a = finite(dividend);
  const b = finite(divisor);
  if (a === ZERO || b === ZERO) return ZERO;
  if (a.value !== undefined && b.value !== undefined) return constant(exact.divide(a.value, b.value));
  if (b.value !== undefined && !b.integer) return product([a, constant(exact.divide(1, b.value))]);
  if (a.operation === 'divide') return divide(a.args[0] as Term, product([a.args[1] as Term, b]));
  return cancel(a, b) ?? (b.value !== undefined && isMultiple(a, b) ? quotient(a, b) : build('divide', [a, b]));
}

/** Whether `a % b` is known to be 0. That term may have been built before the divisor's value was known. */
function isMultiple(a: Term, b: Term): boolean {
  return a.parents.some(
    ({ operation, args, lo, hi }) =>
      operation === 'remainder' && lo === 0 && hi === 0 && args[0] === a && sameTerm(settled(args[1] as Term), b),
  );
}

/** Splits `a` into `whole * b + rest`, where `whole` takes the addends that are evidently multiples of `b`. */
function splitMultiples(a: Term, b: Term): { whole: Term; rest: Term } {
  const rest = Linear.of(a);
  const whole = new Linear();
  rest.extract((atom, factor) => {
    const times = cancel(product([constant(factor), atom]), b);
    if (times?.integer) whole.add(times, 1);
    return times?.integer ?? false;
  });
  if (typeof b.value === 'number') {
    const left = exact.modulo(rest.offset, b.value) as number;
    whole.add(constant((rest.offset - left) / b.value), 1);
    rest.offset = left;
  }
  return { whole: whole.toTerm(), rest: rest.toTerm() };
}

/** Divides two integers and rounds the result down. */
export function quotient(a: Term, b: Term): Term {
  if (a.value !== undefined && b.value !== undefined) return floor(divide(a, b));
  if (b.lo <= 0) return build('quotient', [a, b]);
  const { whole, rest } = splitMultiples(a, b);
  if (rest.value !== undefined && b.value !== undefined) return add(whole, quotient(rest, b));
  // floor(-x / b) equals -(floor((x - 1) / b) + 1), so the normal form needs no negated dividend.
  const part =
    Linear.of(rest).scale < 0 ? shift(negate(quotient(shift(negate(rest), -1), b)), -1) : build('quotient', [rest, b]);
  const result = add(whole, part);
  const { lo, hi } = floorOf(ratioOf(a, b));
  result.store?.restrict(result, lo, hi);
  return settled(result);
}

export function remainder(dividend: Term, divisor: Term): Term {
  const a = finite(dividend);
  const b = finite(divisor);
  if (b === ZERO) return ZERO;
  if (!a.integer || !b.integer) return subtract(a, product([b, floor(divide(a, b))]));
  const rest = b.lo > 0 && a.store ? splitMultiples(a, b).rest : a;
  if (rest.value !== undefined && b.value !== undefined) return constant(exact.modulo(rest.value, b.value));
  const fixed = typeof b.value === 'number' && b.value > 1 ? fixedRemainder(rest, b.value) : undefined;
  if (fixed !== undefined) return constant(fixed);
  return rest.lo >= 0 && rest.hi < b.lo ? rest : build('remainder', [rest, b]);
}

/** Splits a term into an integer plus a ratio of integers. Undefined if it does not have that form. */
export function asRatio(term: Term): { whole: Term; above: Term; below: Term } | undefined {
  const whole = Linear.of(term);
  const { atoms, factors } = whole.extract((atom) => !atom.integer);
  const [above, below] = atoms[0]?.args ?? [];
  if (atoms.length !== 1 || atoms[0]?.operation !== 'divide' || !above?.integer || !below?.integer) return undefined;
  return { whole: whole.toTerm(), above: product([constant(factors[0] as number), above]), below: settled(below) };
}

export function floor(value: Term): Term {
  const term = finite(value);
  if (term.integer) return term;
  if (term.value !== undefined) return constant(exact.floor(term.value));
  const ratio = asRatio(term);
  if (ratio) return add(ratio.whole, quotient(ratio.above, ratio.below));
  const whole = Linear.of(term);
  const rest = whole.extract((atom) => !atom.integer).toTerm();
  return add(whole.toTerm(), rest.value === undefined ? build('floor', [rest]) : floor(rest));
}

export function ceil(value: Term): Term {
  return negate(floor(negate(value)));
}

export function cast(store: Store, number: Term, type: Term): Term {
  const value = settled(number);
  const code = settled(type);
  if (value.value !== undefined && code.value !== undefined) {
    store.budget.spend(CAST_STEPS);
    return constant(store.strings.cast(value.value, code.lo));
  }
  const known = store.find('cast', [value, code]);
  if (known) return known;
  const term = store.build('cast', [value, code], store.strings.areIntegerTypes(code));
  term.unbounded = !Number.isFinite(term.lo) || !Number.isFinite(term.hi);
  return term;
}
