// Builds conditions, and terms that select by a condition. Whatever the intervals already decide becomes a constant.

import { compare } from '../../base/number.js';
import { asRatio, floor, product, remainder } from './arithmetic.js';
import { isExactlyAtMost } from './exact-bounds.js';
import { excludesZero, overlap } from './interval.js';
import { add, finite, Linear, negate } from './linear.js';
import { type Store, storeOf } from './store.js';
import type { Operation, Term } from './term.js';
import { areIntegers, byAge, constant, FALSE, sameTerm, settled, TRUE, truth } from './term.js';

function condition(operation: Operation, args: readonly Term[], offset = 0, numbers?: readonly number[]): Term {
  return settled((storeOf(args) as Store).build(operation, args, true, offset, numbers));
}

export function not(term: Term): Term {
  if (term.lo === term.hi) return truth(term.lo === 0);
  return term.operation === 'not' ? (term.args[0] as Term) : condition('not', [term]);
}

export function all(terms: readonly Term[]): Term {
  const open: Term[] = [];
  for (const term of terms) {
    if (term.hi === 0) return FALSE;
    if (term.lo === 1) continue;
    if (term.operation !== 'and') open.push(term);
    else for (const part of term.args) if (part.lo === 0) open.push(part);
  }
  if (open.length <= 1) return open[0] ?? TRUE;
  const parts = new Set(open.sort(byAge));
  if (open.some(({ operation, args }) => operation === 'not' && parts.has(args[0] as Term))) return FALSE;
  return parts.size === 1 ? (open[0] as Term) : condition('and', [...parts]);
}

export function any(terms: readonly Term[]): Term {
  return terms.some(({ lo }) => lo === 1) ? TRUE : not(all(terms.map(not)));
}

export function implies(premise: Term, conclusion: Term): Term {
  if (premise.hi === 0 || conclusion.lo === 1) return TRUE;
  return premise.lo === 1 ? settled(conclusion) : not(all([premise, not(conclusion)]));
}

function bounded(base: Term, limit: number): Term {
  if (base.value !== undefined) return truth(compare(base.value, limit) <= 0);
  if (base.hi <= limit || base.lo > limit) return truth(base.hi <= limit);
  return condition('atMost', [base], limit);
}

export function atMost(a: Term, b: Term): Term {
  if (a.hi <= b.lo || a.lo > b.hi || a === b) return truth(a.lo <= b.hi);
  if (a.value !== undefined && b.value !== undefined) return truth(compare(a.value, b.value) <= 0);
  if (a.unbounded || b.unbounded) return ordered(a, b);
  if (isExactlyAtMost(a, b)) return TRUE;
  const difference = Linear.of(a).add(b, -1);
  const { offset, scale } = difference;
  if (scale === 0) return truth(offset <= 0);
  if (!difference.integer) return bounded(difference.base(1), 0 - offset);
  const base = difference.base(scale);
  if (scale > 0) return bounded(base, Math.floor(-offset / scale) + 0);
  return not(bounded(base, Math.ceil(-offset / scale) - 1));
}

function ordered(a: Term, b: Term): Term {
  // A cast is monotonic, so two casts to one type are in order if their arguments are.
  const sameCast = a.operation === 'cast' && b.operation === 'cast' && a.args[1] === b.args[1];
  if (sameCast && atMost(a.args[0] as Term, b.args[0] as Term) === TRUE) return TRUE;
  return condition('ordered', [a, b]);
}

export function below(a: Term, b: Term): Term {
  return not(atMost(b, a));
}

export function equal(a: Term, b: Term): Term {
  if (a === b || !overlap(a, b)) return truth(a === b);
  if (a.value !== undefined && b.value !== undefined) return truth(sameTerm(a, b));
  if (a.unbounded || b.unbounded) return all([atMost(a, b), atMost(b, a)]);
  const difference = Linear.of(a).add(b, -1);
  const { offset, scale, integer } = difference;
  if (scale === 0) return truth(offset === 0);
  if (integer && offset % scale !== 0) return FALSE;
  const ratio = integer ? undefined : asRatio(difference.toTerm());
  if (ratio && excludesZero(ratio.below)) return ratioEquals(ratio.above, ratio.below, negate(ratio.whole));
  const divisor = integer ? scale : Math.sign(scale);
  const base = difference.base(divisor);
  const value = 0 - offset / divisor;
  if (base.value !== undefined) return truth(base.value === value);
  return base.lo > value || base.hi < value ? FALSE : condition('equals', [base], value);
}

function ratioEquals(above: Term, under: Term, whole: Term): Term {
  const isFloor = whole.operation === 'quotient' && whole.args[0] === above && sameTerm(whole.args[1] as Term, under);
  return isFloor ? equal(remainder(above, under), constant(0)) : equal(above, product([under, whole]));
}

export function isWhole(value: Term): Term {
  const term = finite(value);
  if (term.integer) return TRUE;
  const ratio = asRatio(term);
  return ratio ? equal(remainder(ratio.above, ratio.below), constant(0)) : equal(term, floor(term));
}

/** Builds the condition that `term`, which must be an integer, is one of `values`. */
export function among(term: Term, values: readonly number[]): Term {
  const inside = [...new Set(values)].filter((value) => value >= term.lo && value <= term.hi).sort((a, b) => a - b);
  if (inside.length === 0 || inside.length === term.hi - term.lo + 1) return truth(inside.length > 0);
  return inside.length === 1 ? equal(term, constant(inside[0] as number)) : condition('member', [term], 0, inside);
}

export function distinct(items: readonly Term[]): Term {
  const terms = items.map(settled).sort(byAge);
  if (terms.length > 2 && storeOf(terms)) return condition('distinct', terms);
  return all(terms.flatMap((a, at) => terms.slice(0, at).map((b) => not(equal(a, b)))));
}

/** Builds `items[index - first]`. An index that is out of range gives the nearest item. */
export function select(index: Term, items: readonly Term[], first = 0): Term {
  const clamp = (at: number): number => Math.max(0, Math.min(items.length - 1, at - first));
  const from = clamp(index.lo);
  const reachable = items.slice(from, clamp(index.hi) + 1).map(settled);
  const head = reachable[0] as Term;
  if (reachable.every((item) => sameTerm(item, head))) return head;
  const integer = areIntegers(reachable);
  const term = (storeOf([index, ...reachable]) as Store).build('select', [index, ...reachable], integer, first + from);
  term.unbounded = reachable.some((item) => item.unbounded);
  return settled(term);
}

export function pick(test: Term, ifTrue: Term, ifFalse: Term): Term {
  if (test.lo === test.hi || ifTrue === ifFalse) return test.lo === 1 ? ifTrue : ifFalse;
  if (test.operation === 'not') return pick(test.args[0] as Term, ifFalse, ifTrue);
  if (ifTrue.integer && ifFalse.integer) {
    // `test ? n + 1 : n` is built as `n + test`, so that a conditional count stays linear.
    const step = Linear.of(ifTrue).add(ifFalse, -1);
    if (step.scale === 0 && Math.abs(step.offset) === 1) return add(ifFalse, product([constant(step.offset), test]));
  }
  const [inner, innerFalse, innerTrue] = ifFalse.args as [Term, Term, Term];
  if (ifFalse.operation === 'select' && ifFalse.args.length === 3 && ifFalse.offset === 0 && isBoolean(inner)) {
    if (sameTerm(innerTrue, ifTrue)) return pick(any([test, inner]), ifTrue, innerFalse);
    if (sameTerm(innerFalse, ifTrue)) return pick(any([test, not(inner)]), ifTrue, innerTrue);
  }
  return select(test, [ifFalse, ifTrue]);
}

const CONDITIONS: ReadonlySet<Operation> = new Set(['atMost', 'equals', 'ordered', 'member', 'distinct', 'not', 'and']);

export function isBoolean(term: Term): boolean {
  return CONDITIONS.has(term.operation);
}

/** Arguments are compared pairwise only if there are at most this many, since that takes quadratic time. */
const MAX_COMPARED = 4;

export function max(items: readonly Term[]): Term {
  const flat = items.flatMap((item) => (settled(item).operation === 'max' ? item.args : item)).map(finite);
  const covers = (a: Term, b: Term): boolean =>
    a === b || b.hi <= a.lo || ((flat.length <= MAX_COMPARED || (!a.store && !b.store)) && atMost(b, a) === TRUE);
  let kept: Term[] = [];
  for (const term of flat.sort(byAge)) {
    term.store?.budget.scan(8 * kept.length);
    if (!kept.some((other) => covers(other, term))) kept = [...kept.filter((other) => !covers(term, other)), term];
  }
  if (kept.length === 1) return kept[0] as Term;
  return settled((storeOf(kept) as Store).build('max', kept, areIntegers(kept)));
}

export function min(items: readonly Term[]): Term {
  return negate(max(items.map(negate)));
}
