// Each function must fault and reject for exactly the same arguments as its counterpart in ../run/builtins.ts.

import type { Num } from '../../base/number.js';
import type { Span } from '../../base/source.js';
import type { BuiltinName } from '../../model/builtins.js';
import { elementRange } from '../../model/number-formats.js';
import type { StrictOperator } from '../run/builtins.js';
import { MAX_LIST_LENGTH } from '../run/limits.js';
import { cast, ceil, divide, floor, product, remainder } from '../solver/arithmetic.js';
import { stepsFor } from '../solver/budget.js';
import { doubleAbove } from '../solver/exact-bounds.js';
import { add, shift, subtract, total } from '../solver/linear.js';
import { all, among, atMost, below, distinct, equal, isWhole, max, min, not, pick, select } from '../solver/logic.js';
import { constant, FALSE, isFixed, ONE, settled, type Term, TRUE, truth, ZERO } from '../solver/term.js';
import { blockBroadcastsTo, broadcast, broadcastable, broadcastsTo } from './broadcast.js';
import type { Context } from './context.js';
import { concat, drop, reverse, take } from './lists.js';
import type { List, Operand, Scalar, Symbolic } from './values.js';
import { areEqual, booleanOf, everyItem, numberOf, paddedItems, pickCondition } from './values.js';

/** A built-in function, or an operator that evaluates both of its operands. */
export type Primitive = BuiltinName | StrictOperator;
export type Arguments = readonly [Symbolic, Symbolic, ...Symbolic[]];
type Builtin = (context: Context, args: Arguments, span: Span) => Symbolic;

export function integer(context: Context, value: Symbolic, span: Span): Term {
  const term = context.finite(value, span);
  context.ensure(isWhole(term), span, 'is given whole numbers');
  return floor(term);
}

export function count(context: Context, value: Symbolic, span: Span): Term {
  const term = integer(context, value, span);
  context.ensure(atMost(ZERO, term), span, 'is given no negative count');
  return max([term, ZERO]);
}

/** Reads the length of a list that is about to be built. It faults if the length is certainly above the limit. */
export function newLength(context: Context, value: Symbolic, span: Span): Term {
  const length = count(context, value, span);
  return length.lo > MAX_LIST_LENGTH ? context.fault(span) : length;
}

function finiteItems(context: Context, list: Symbolic, span: Span): Term[] {
  const terms = context.items(list, span).map((item) => context.finite(item, span));
  // A sum or product of large constants grows with each item, so the budget is charged for their digits.
  for (const { value } of terms) context.path.store.budget.scan(terms.length * stepsFor(value));
  return terms;
}

/**
 * The product of a list. If its length is unknown, the list is padded with ones: steps often compare two element
 * counts, and a path for each pair of lengths would be very slow.
 */
function productOf(context: Context, value: Symbolic, span: Span): Term {
  const list = context.list(value, span);
  const open = list.numeric && !isFixed(list.length) && context.mergesFreely;
  const result = product(open ? paddedItems(list, ONE) : finiteItems(context, list, span));
  const { store } = context.path;
  if (list.maxProduct !== undefined) store.restrict(result, -Infinity, doubleAbove(list.maxProduct));
  if (typeof list.maxProduct === 'object') store.assume(atMost(result, constant(list.maxProduct)));
  return result;
}

export function isWithin(term: Term, [least, greatest]: readonly [Num, Num]): Term {
  return all([atMost(constant(least), term), atMost(term, constant(greatest))]);
}

function tensor(context: Context, [dataType, sizes, items]: Arguments, span: Span): Operand {
  const [type, shape] = [context.scalar(dataType, 'string', span), context.numbers(sizes, span)];
  if (!items) return { kind: 'tensor', type, shape };
  const list = context.numbers(context.list(items, span), span);
  const format = context.path.store.strings.formatOf(context.path.choose(type));
  const fits = (term: Term): Term =>
    all([isWithin(term, elementRange(format)), format?.kind === 'integer' ? isWhole(term) : TRUE]);
  const areHeld = everyItem(list, (item) => fits((item as Scalar).term));
  context.ensure(all([equal(list.length, productOf(context, shape, span)), areHeld]), span, 'has fitting elements');
  return { kind: 'tensor', type, shape, elements: { list } };
}

/** Whether each item of a list of booleans meets `wanted`. By default, it must be true. */
function allAre(context: Context, value: Symbolic, span: Span, wanted = (item: Term): Term => item): Term {
  const list = context.list(value, span);
  const areBooleans = everyItem(list, (item) => truth(item.kind === 'boolean'));
  context.ensure(areBooleans, span);
  return everyItem(list, (item) => (item.kind === 'boolean' ? wanted(item.term) : FALSE));
}

function extremeOf(context: Context, args: Arguments, span: Span): Term[] {
  const items = args[0].kind === 'list' ? context.items(args[0], span) : args;
  return items.length === 0 ? context.fault(span) : items.map((item) => context.scalar(item, 'number', span));
}

function shapes(context: Context, args: Arguments, span: Span): [List, List] {
  const lists = args.map((shape) => context.numbers(shape, span));
  // Broadcasting compares each pair of shapes item by item, so the budget is charged for that.
  for (const { length } of lists) context.path.store.budget.spend(lists.length * length.hi);
  return lists as [List, List];
}

/** Reads a data type, and faults in the calls where its number format is unknown. */
function knownType(context: Context, type: Symbolic, span: Span): Term {
  const code = context.scalar(type, 'string', span);
  const known = context.universe.dataTypes.flatMap((_, at) => (context.path.store.strings.formatOf(at) ? at : []));
  context.ensure(among(code, known), span, 'is given a type whose range is known');
  return code;
}

export function validDimension(context: Context, term: Term): Term {
  const { minDimension, maxDimension } = context.universe.limits;
  if (term.unbounded && term.value !== undefined) return FALSE;
  if (term.operation === 'select' && term.args.length === 3 && !term.integer) {
    // Each side of a choice is tested separately. Rounding the whole choice would hide from the solver that a side is
    // an integer, or a ratio of integers.
    const [index, first, second] = term.args as [Term, Term, Term];
    context.path.store.budget.spend(1);
    const isFirst = atMost(index, constant(term.offset));
    return pickCondition(isFirst, validDimension(context, first), validDimension(context, second));
  }
  // `ceil` and `floor` don't change an integer, and they let the solver reason about the bounds in integers.
  return all([isWhole(term), atMost(constant(minDimension), ceil(term)), atMost(floor(term), constant(maxDimension))]);
}

export function validShape(context: Context, shape: List): Term {
  return context.every(shape, (size) => validDimension(context, (size as Scalar).term));
}

function between(context: Context, args: Arguments, span: Span): Symbolic {
  const [least, greatest] = args.map((end) => context.finite(end, span)) as [Term, Term];
  const valid = [least, greatest].map((end) => validDimension(context, end));
  context.ensure(all([...valid, atMost(least, greatest)]), span, 'is a range of valid dimensions');
  return numberOf(context.rangeEnd === 'min' ? least : greatest);
}

function indexOf(context: Context, [list, item]: Arguments, span: Span): Symbolic {
  const wanted = numberOf(context.scalar(item, 'number', span));
  const items = context.items(context.numbers(list, span), span);
  const end = constant(items.length);
  return numberOf(items.reduceRight((later, each, at) => pick(areEqual(each, wanted), constant(at), later), end));
}

function range(context: Context, args: Arguments, span: Span): List {
  const start = args.length > 1 ? integer(context, args[0], span) : ZERO;
  const size = args.length > 1 ? numberOf(max([subtract(integer(context, args[1], span), start), ZERO])) : args[0];
  const length = newLength(context, size, span);
  const at = (index: number): Symbolic | undefined => (index < length.hi ? numberOf(shift(start, index)) : undefined);
  return { kind: 'list', length: settled(length), numeric: true, start, at };
}

function contains(context: Context, [value, listed]: Arguments, span: Span): Term {
  const list = context.anyList(listed, span);
  if (list.start && value.kind === 'number' && !value.term.unbounded)
    return all([isWhole(value.term), atMost(list.start, value.term), below(value.term, add(list.start, list.length))]);
  for (const operand of [list, value]) context.scanned(operand, span);
  return not(everyItem(list, (item) => not(areEqual(value, item))));
}

/** Makes an operation on two finite numbers. With `divides`, it faults where the right operand is zero. */
function numeric(apply: (a: Term, b: Term) => Term, divides = false): Builtin {
  return (context, [a, b], span) => {
    const [left, right] = [context.finite(a, span), context.finite(b, span)];
    if (divides) context.ensure(not(equal(right, ZERO)), span, 'never divides by zero');
    return numberOf(apply(left, right));
  };
}

/** Makes a comparison. With `swaps`, the right operand is the one that must be lower. */
function ordering(holds: (low: Term, high: Term) => Term, swaps = false): Builtin {
  return (context, [a, b], span) =>
    booleanOf(holds(context.scalar(swaps ? b : a, 'number', span), context.scalar(swaps ? a : b, 'number', span)));
}

export const IMPLEMENTATIONS: Record<Primitive, Builtin> = {
  size: (context, [list], span) => numberOf(context.anyList(list, span).length),
  take: (context, [list, size], span) => take(context.list(list, span), count(context, size, span)),
  drop: (context, [list, size], span) => drop(context, context.list(list, span), count(context, size, span), span),
  slice: (context, [list, from, to], span) => {
    const whole = context.list(list, span);
    const start = count(context, from, span);
    return drop(context, take(whole, count(context, to as Symbolic, span)), start, span);
  },
  repeat: (context, [item, size], span) => {
    const length = newLength(context, size, span);
    return { kind: 'list', length, numeric: item.kind === 'number', at: (at) => (at < length.hi ? item : undefined) };
  },
  indexOf,
  concat: (context, args, span) =>
    args.map((arg) => context.list(arg, span)).reduce((a, b) => concat(context, a, b, span)),
  reverse: (context, [list], span) => reverse(context, context.list(list, span), span),
  range,
  sum: (context, [value], span) => {
    const list = context.list(value, span);
    // A filtered list adds 0 for each dropped item, since its length doesn't say which were kept.
    return numberOf(total(list.candidates ? paddedItems(list, ZERO) : finiteItems(context, list, span)));
  },
  product: (context, [list], span) => numberOf(productOf(context, list, span)),
  max: (context, args, span) => numberOf(max(extremeOf(context, args, span))),
  min: (context, args, span) => numberOf(min(extremeOf(context, args, span))),
  all: (context, [list], span) => booleanOf(allAre(context, list, span)),
  any: (context, [list], span) => booleanOf(not(allAre(context, list, span, not))),
  distinct: (context, [list], span) => {
    const items = context.items(list, span);
    for (const item of items) {
      context.path.store.budget.spend(items.length);
      if (item.kind !== 'number') for (const _ of items) context.scanned(item, span);
    }
    const terms = items.flatMap((item) => (item.kind === 'number' && !item.term.unbounded ? item.term : []));
    if (terms.length === items.length) return booleanOf(distinct(terms));
    return booleanOf(all(items.flatMap((a, at) => items.slice(0, at).map((b) => not(areEqual(a, b))))));
  },
  isList: (_, [value]) => booleanOf(truth(value.kind === 'list')),
  floor: (context, [value], span) => numberOf(floor(context.finite(value, span))),
  ceil: (context, [value], span) => numberOf(ceil(context.finite(value, span))),
  floorDiv: numeric((a, b) => floor(divide(a, b)), true),
  ceilDiv: numeric((a, b) => ceil(divide(a, b)), true),
  validDimension: (context, [value], span) => booleanOf(validDimension(context, context.scalar(value, 'number', span))),
  cast: (context, [value, type], span) =>
    numberOf(cast(context.path.store, context.scalar(value, 'number', span), knownType(context, type, span))),
  largest: (context, [type], span) => {
    const { strings } = context.path.store;
    const values = context.universe.dataTypes.map((_, at) => constant(strings.formatOf(at)?.max ?? 0));
    return numberOf(select(knownType(context, type, span), values));
  },
  between,
  tensor,
  broadcast: (context, args, span) => {
    const lists = shapes(context, args, span);
    context.require(broadcastable(lists), span);
    return broadcast(context, lists);
  },
  broadcastable: (context, args, span) => booleanOf(broadcastable(shapes(context, args, span))),
  broadcastsTo: (context, args, span) => booleanOf(broadcastsTo(...shapes(context, args, span))),
  blockBroadcastsTo: (context, args, span) => booleanOf(blockBroadcastsTo(...shapes(context, args, span))),
  '+': numeric(add),
  '-': numeric(subtract),
  '*': numeric((a, b) => product([a, b])),
  '/': numeric(divide, true),
  '%': numeric(remainder, true),
  '==': (context, [a, b], span) => booleanOf(areEqual(context.scanned(a, span), context.scanned(b, span))),
  '!=': (context, [a, b], span) => booleanOf(not(areEqual(context.scanned(a, span), context.scanned(b, span)))),
  in: (context, args, span) => booleanOf(contains(context, args, span)),
  '<': ordering(below),
  '<=': ordering(atMost),
  '>': ordering(below, true),
  '>=': ordering(atMost, true),
};
