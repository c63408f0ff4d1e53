// Implements the built-in functions for arguments that are lists of any length.
import type { Span } from '../../base/source.js';
import { finite, shift, subtract } from '../solver/linear.js';
import { all, atMost, below, equal, max, not, pick } from '../solver/logic.js';
import { GiveUp, ONE, type Term, ZERO } from '../solver/term.js';
import { agree, commonDimension, divides, stretches } from '../symbolic/broadcast.js';
import { type Arguments, count, IMPLEMENTATIONS, newLength, type Primitive } from '../symbolic/builtins.js';
import { booleanOf, type List, numberOf, type Symbolic } from '../symbolic/values.js';
import type { AllRanksContext } from './context.js';
import { distinctOf, extremeOf, indexOf, productOf, sumOrCount } from './folds.js';
import * as long from './lists.js';
import { anyNumberOf, everyIndex, isLong, lazyList, numberAt } from './lists.js';

type Builtin = (context: AllRanksContext, args: Arguments, span: Span) => Symbolic;

/** Returns the list, and gives up the proof unless each item is a finite number. */
function numbersIn(context: AllRanksContext, value: Symbolic, span: Span): List {
  const list = context.anyList(value, span);
  anyNumberOf(context.facts, list);
  return list;
}

function shapesIn(context: AllRanksContext, args: Arguments, span: Span): [List, List] {
  return args.map((arg) => numbersIn(context, arg, span)) as [List, List];
}

/** Whether each item of a list of booleans meets `wanted`. By default, it must be true. */
function allAre(context: AllRanksContext, value: Symbolic, span: Span, wanted = (item: Term): Term => item): Term {
  return context.every(context.anyList(value, span), (item) => {
    if (item.kind !== 'boolean') throw new GiveUp('a list of booleans holds something else');
    return wanted(item.term);
  });
}

function extreme(which: 'max' | 'min'): Builtin {
  return (context, [value], span) => {
    const list = numbersIn(context, value, span);
    context.ensure(below(ZERO, list.length), span);
    return numberOf(extremeOf(context.facts, list, which));
  };
}

/** Returns each shape's dimension at `distance` from its end, or 1 for a shape that is too short. */
function aligned(shapes: readonly List[], distance: Term): Term[] {
  return shapes.map((shape) =>
    pick(below(distance, shape.length), numberAt(shape, subtract(shift(shape.length, -1), distance)), ONE),
  );
}

function longest(shapes: readonly List[]): Term {
  return max(shapes.map(({ length }) => length));
}

function broadcastable({ facts }: AllRanksContext, shapes: readonly List[]): Term {
  return everyIndex(facts, longest(shapes), (distance) => agree(aligned(shapes, distance)));
}

/** Makes a test of two shapes: their ranks must pass `ranksFit`, and then each index of the first must pass `fitsAt`. */
function oneWay(ranksFit: typeof equal, fitsAt: (from: List, to: List, index: Term) => Term): Builtin {
  return (context, args, span) => {
    const [from, to] = shapesIn(context, args, span);
    const fits = ranksFit(from.length, to.length);
    const each = everyIndex(context.facts.under(fits), from.length, (index) => fitsAt(from, to, index));
    return booleanOf(all([fits, each]));
  };
}

/** Applies an operator that compares whole values. Scalars and short lists of numbers need no quantified facts. */
export function compare(context: AllRanksContext, operator: '==' | '!=' | 'in', args: Arguments, span: Span): Symbolic {
  const [a, b] = args;
  const isPlain = (value: Symbolic): boolean =>
    'term' in value || (value.kind === 'list' && value.numeric && !isLong(value));
  const inRange = operator === 'in' && a.kind === 'number' && !a.term.unbounded && b.kind === 'list' && b.start;
  if (inRange || args.every(isPlain)) return IMPLEMENTATIONS[operator](context, args, span);
  if (operator === 'in') return booleanOf(long.containsLong(context.facts, context.anyList(b, span), a));
  const same = long.areEqualLong(context.facts, a, b);
  return booleanOf(operator === '==' ? same : not(same));
}

/** The proof for all ranks gives up if a built-in with no rule here is given such a list. */
export const LONG_BUILTINS: Readonly<Partial<Record<Primitive, Builtin>>> = {
  size: IMPLEMENTATIONS.size,
  isList: IMPLEMENTATIONS.isList,
  tensor: IMPLEMENTATIONS.tensor,
  take: (context, [list, size], span) => long.take(context.anyList(list, span), count(context, size, span)),
  drop: (context, [list, size], span) => long.drop(context.anyList(list, span), count(context, size, span)),
  slice: (context, [list, from, to], span) => {
    const start = count(context, from, span);
    return long.drop(long.take(context.anyList(list, span), count(context, to as Symbolic, span)), start);
  },
  repeat: (context, [item, size], span) => lazyList(newLength(context, size, span), item.kind === 'number', () => item),
  indexOf: (context, [list, item], span) =>
    numberOf(indexOf(context.facts, numbersIn(context, list, span), finite(context.scalar(item, 'number', span)))),
  concat: (context, args, span) => args.map((arg) => context.anyList(arg, span)).reduce(long.concat),
  reverse: (context, [list], span) => long.reverse(context.anyList(list, span)),
  sum: (context, [list], span) => numberOf(sumOrCount(context.facts, context.anyList(list, span))),
  product: (context, [list], span) => numberOf(productOf(context.facts, context.anyList(list, span))),
  max: extreme('max'),
  min: extreme('min'),
  all: (context, [list], span) => booleanOf(allAre(context, list, span)),
  any: (context, [list], span) => booleanOf(not(allAre(context, list, span, not))),
  distinct: (context, [list], span) => booleanOf(distinctOf(context.facts, context.anyList(list, span))),
  broadcast: (context, args, span) => {
    const shapes = [...new Set(shapesIn(context, args, span))];
    // Broadcasting a shape with itself or with scalars gives that very list, which keeps all that is known about it.
    const [only, other] = shapes.filter(({ length }) => length.hi > 0);
    if (only && !other) return only;
    context.require(broadcastable(context, shapes), span);
    const fromEnd = (distance: Term): Symbolic => numberOf(commonDimension(aligned(shapes, distance)));
    return long.reverse(lazyList(longest(shapes), true, fromEnd));
  },
  broadcastable: (context, args, span) => booleanOf(broadcastable(context, shapesIn(context, args, span))),
  broadcastsTo: oneWay(atMost, (from, to, distance) => stretches(...(aligned([from, to], distance) as [Term, Term]))),
  blockBroadcastsTo: oneWay(equal, (from, to, index) => divides(numberAt(from, index), numberAt(to, index))),
};
