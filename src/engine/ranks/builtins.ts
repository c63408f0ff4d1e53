// Implements the built-in functions for arguments that are lists of any length.
import type { Span } from '../../base/source.js';
import type { BuiltinName } from '../../model/builtins.js';
import { finite, shift, subtract } from '../solver/linear.js';
import { all, atMost, below, equal, max, not, pick } from '../solver/logic.js';
import { GiveUp, ONE, type Term, ZERO } from '../solver/term.js';
import { agree, commonDimension, divides, stretches } from '../symbolic/broadcast.js';
import { type Arguments, count, IMPLEMENTATIONS, newLength } from '../symbolic/builtins.js';
import type { Context } from '../symbolic/context.js';
import { booleanOf, type List, numberOf, type Symbolic } from '../symbolic/values.js';
import type { Facts } from './facts.js';
import { countOf, distinctOf, extremeOf, indexOf, productOf, sumOf } from './folds.js';
import {
  anyNumberOf,
  concat,
  drop,
  everyIndex,
  everyOf,
  isLong,
  type LazyList,
  lazyList,
  numberAt,
  reverse,
  take,
} from './lists.js';

interface Site {
  readonly context: Context;
  readonly facts: Facts;
  readonly span: Span;
}

type Builtin = (site: Site, args: Arguments) => Symbolic;

function listIn({ context, span }: Site, value: Symbolic): List {
  return context.anyList(value, span);
}

/** Returns the list, and gives up the proof unless each item is a finite number. */
function numbersIn(site: Site, value: Symbolic): List {
  const list = listIn(site, value);
  anyNumberOf(site.facts, list);
  return list;
}

function shapesIn(site: Site, args: Arguments): [List, List] {
  return args.map((arg) => numbersIn(site, arg)) as [List, List];
}

function allAre(wanted: boolean, site: Site, value: Symbolic): Term {
  return everyOf(site.facts, listIn(site, value), (item) => {
    if (item.kind !== 'boolean') throw new GiveUp('a list of booleans holds something else');
    return wanted ? item.term : not(item.term);
  });
}

/** A sum of ones and zeros is treated as a count, because the proof has more facts about counts than about sums. */
function sumOrCount(facts: Facts, list: LazyList): Term {
  const { lo, hi, integer } = anyNumberOf(facts, list);
  if (!isLong(list) || !integer || lo < 0 || hi > 1) return sumOf(facts, list);
  return countOf(facts, list.madeFrom ?? list, (index) => equal(numberAt(list, index), ONE));
}

function extreme(which: 'max' | 'min'): Builtin {
  return (site, [value]) => {
    const list = numbersIn(site, value);
    site.context.ensure(below(ZERO, list.length), site.span);
    return numberOf(extremeOf(site.facts, list, which));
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

function broadcastable({ facts }: Site, shapes: readonly List[]): Term {
  return everyIndex(facts, longest(shapes), (distance) => agree(aligned(shapes, distance)));
}

/** Makes a test of two shapes: their ranks must pass `ranksFit`, and then each index of the first must pass `fitsAt`. */
function oneWay(ranksFit: typeof equal, fitsAt: (from: List, to: List, index: Term) => Term): Builtin {
  return (site, args) => {
    const [from, to] = shapesIn(site, args);
    const fits = ranksFit(from.length, to.length);
    return booleanOf(all([fits, everyIndex(site.facts.under(fits), from.length, (index) => fitsAt(from, to, index))]));
  };
}

function asForShortLists(name: BuiltinName): Builtin {
  return ({ context, span }, args) => IMPLEMENTATIONS[name](context, args, span);
}

/** `undefined` marks a built-in with no rule here. The proof for all ranks gives up if it is given such a list. */
export const LONG_BUILTINS: Readonly<Record<BuiltinName, Builtin | undefined>> = {
  size: asForShortLists('size'),
  isList: asForShortLists('isList'),
  tensor: asForShortLists('tensor'),
  take: (site, [list, size]) => take(listIn(site, list), count(site.context, size, site.span)),
  drop: (site, [list, size]) => drop(listIn(site, list), count(site.context, size, site.span)),
  slice: (site, [list, from, to]) => {
    const start = count(site.context, from, site.span);
    return drop(take(listIn(site, list), count(site.context, to as Symbolic, site.span)), start);
  },
  repeat: (site, [item, size]) =>
    lazyList(newLength(site.context, size, site.span), item.kind === 'number', () => item),
  indexOf: (site, [list, item]) =>
    numberOf(indexOf(site.facts, numbersIn(site, list), finite(site.context.scalar(item, 'number', site.span)))),
  concat: (site, args) => args.map((arg) => listIn(site, arg)).reduce(concat),
  reverse: (site, [list]) => reverse(listIn(site, list)),
  sum: (site, [list]) => numberOf(sumOrCount(site.facts, listIn(site, list))),
  product: (site, [list]) => numberOf(productOf(site.facts, listIn(site, list))),
  max: extreme('max'),
  min: extreme('min'),
  all: (site, [list]) => booleanOf(allAre(true, site, list)),
  any: (site, [list]) => booleanOf(not(allAre(false, site, list))),
  distinct: (site, [list]) => booleanOf(distinctOf(site.facts, listIn(site, list))),
  broadcast: (site, args) => {
    const shapes = shapesIn(site, args);
    site.context.require(broadcastable(site, shapes), site.span);
    return reverse(lazyList(longest(shapes), true, (distance) => numberOf(commonDimension(aligned(shapes, distance)))));
  },
  broadcastable: (site, args) => booleanOf(broadcastable(site, shapesIn(site, args))),
  broadcastsTo: oneWay(atMost, (from, to, distance) => stretches(...(aligned([from, to], distance) as [Term, Term]))),
  blockBroadcastsTo: oneWay(equal, (from, to, index) => divides(numberAt(from, index), numberAt(to, index))),
  range: undefined,
  floor: undefined,
  ceil: undefined,
  floorDiv: undefined,
  ceilDiv: undefined,
  validDimension: undefined,
  cast: undefined,
  largest: undefined,
  between: undefined,
};
