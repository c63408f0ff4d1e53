import { compare, formatNumber, type Num } from '../../base/number.js';
import type { Broadcast } from '../../model/call.js';

/** `size` is empty where the shape is too short to have this dimension. */
interface DimensionView {
  readonly size: string;
  readonly stretched: boolean;
}

export interface BroadcastView {
  readonly shapes: readonly { readonly name: string; readonly dimensions: readonly DimensionView[] }[];
  readonly result: readonly string[];
}

function linedUp(shape: readonly Num[], result: readonly Num[]): DimensionView[] {
  return result.map((target, index) => {
    const size = shape[index - (result.length - shape.length)];
    return size === undefined
      ? { size: '', stretched: true }
      : { size: formatNumber(size), stretched: compare(size, target) !== 0 };
  });
}

/** Where nothing stretches, there is nothing to see. */
export function broadcastViews(broadcasts: readonly Broadcast[]): BroadcastView[] {
  return broadcasts
    .map(({ shapes, result }) => ({
      shapes: shapes.map(({ name, shape }) => ({ name, dimensions: linedUp(shape, result) })),
      result: result.map(formatNumber),
    }))
    .filter(({ shapes }) => shapes.some(({ dimensions }) => dimensions.some(({ stretched }) => stretched)));
}
