import { compare, modulo, type Num } from '../../base/number.js';

type Shape = readonly Num[];

const same = (a: Num, b: Num): boolean => compare(a, b) === 0;

/**
 * Bidirectional broadcasting: returns the common shape, aligned at the last dimension, or undefined if there is none.
 */
export function broadcastShapes(shapes: readonly Shape[]): Shape | undefined {
  const result = new Array<Num>(Math.max(0, ...shapes.map(({ length }) => length))).fill(1);
  for (const shape of shapes) {
    for (const [index, dimension] of shape.entries()) {
      const at = result.length - shape.length + index;
      if (result[at] === 1) result[at] = dimension;
      else if (dimension !== 1 && !same(dimension, result[at] as Num)) return undefined;
    }
  }
  return result;
}

/** Unidirectional broadcasting: only dimensions of `from` may stretch. */
export function broadcastsTo(from: Shape, to: Shape): boolean {
  const offset = to.length - from.length;
  return offset >= 0 && from.every((dimension, index) => dimension === 1 || same(dimension, to[offset + index] as Num));
}

/** Blockwise broadcasting: the ranks are equal, and each dimension of `to` is a multiple of the one in `from`. */
export function blockBroadcastsTo(from: Shape, to: Shape): boolean {
  const divides = (block: Num, whole: Num): boolean => (block === 0 ? whole === 0 : modulo(whole, block) === 0);
  return from.length === to.length && from.every((block, index) => divides(block, to[index] as Num));
}
