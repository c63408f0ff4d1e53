import { remainder } from '../solver/arithmetic.js';
import { all, any, atMost, below, equal, implies, max, pick } from '../solver/logic.js';
import { constant, FALSE, ONE, type Term, ZERO } from '../solver/term.js';
import type { Context } from './context.js';
import { byValue, fromEnd, lazyNumbers } from './lists.js';
import { everyItem, type List, pickCondition, type Scalar, type Symbolic, termAt } from './values.js';

/** Expands each broadcast result into its sources, so that nested broadcasts build the same terms as a single one. */
function sourcesOf(shapes: readonly List[]): readonly List[] {
  return [...new Set(shapes.flatMap((shape) => shape.broadcastOf ?? shape))];
}

function aligned(shapes: readonly List[], distance: number): Term[] {
  return shapes.flatMap((shape) => (distance < shape.length.hi && fromEnd(shape, distance, ONE)) || []);
}

/** Whether aligned dimensions can be broadcast together: each pair is equal, or includes a 1. */
export function agree(dimensions: readonly Term[]): Term {
  const pairs = dimensions.flatMap((a, at) => dimensions.slice(0, at).map((b) => [a, b] as const));
  return all(pairs.map(([a, b]) => any([equal(a, ONE), equal(b, ONE), equal(a, b)])));
}

/** The broadcast result of aligned dimensions. It assumes that `agree` holds for them. */
export function commonDimension(dimensions: readonly Term[]): Term {
  if (dimensions.every(({ lo, integer }) => lo >= 1 && integer)) return max([ONE, ...dimensions]);
  return dimensions.reduce((rest, dimension) => pick(equal(dimension, ONE), rest, dimension));
}

export function stretches(from: Term, to: Term): Term {
  return any([equal(from, ONE), equal(from, to)]);
}

export function divides(block: Term, whole: Term | undefined): Term {
  return whole ? pickCondition(equal(block, ZERO), equal(whole, ZERO), equal(remainder(whole, block), ZERO)) : FALSE;
}

export function broadcastable(shapes: readonly List[]): Term {
  const sources = sourcesOf(shapes);
  const longest = Math.max(...sources.map(({ length }) => length.hi));
  return all(Array.from({ length: longest }, (_, distance) => agree(aligned(sources, distance))));
}

/** The broadcast shape. It is meaningful only where `broadcastable` holds. */
export function broadcast(context: Context, shapes: readonly List[]): List {
  const sources = sourcesOf(shapes);
  const length = max(sources.map((shape) => shape.length));
  const backwards = lazyNumbers(context, length, (distance) => commonDimension(aligned(sources, distance)));
  const shape = lazyNumbers(context, length, (index) =>
    byValue(length, index + 1, Infinity, (rank) => termAt(backwards, rank - 1 - index)),
  );
  return { ...shape, broadcastOf: sources };
}

export function broadcastsTo(from: List, to: List): Term {
  const conditions = [atMost(from.length, to.length)];
  for (let distance = 0; distance < Math.min(from.length.hi, to.length.hi); distance++) {
    const a = fromEnd(from, distance, ONE) ?? ONE;
    const b = fromEnd(to, distance, ONE) ?? ONE;
    conditions.push(implies(below(constant(distance), from.length), stretches(a, b)));
  }
  return all(conditions);
}

export function blockBroadcastsTo(from: List, to: List): Term {
  const dividesAt = (block: Symbolic, index: number): Term => divides((block as Scalar).term, termAt(to, index));
  return all([equal(from.length, to.length), everyItem(from, dividesAt)]);
}
