import { groupBy } from '../../base/collections.js';
import { withArgument } from '../../model/call.js';
import { INTEGER_RANGES } from '../../model/specification.js';
import { isList, Tensor, type Value } from '../../model/value.js';
import type { Coverage, Vector } from './coverage.js';
import { tensorsOf } from './pairs.js';

const MAX_NEAR_MISSES = 48;
/** Only this many items at the start of a list or a shape are changed. */
const MAX_POSITIONS = 5;
/** Each change is tried on at most this many accepted calls. */
const MAX_TRIES = 8;

/** One change to a value. Its name is the same in every call that can be changed in this way. */
type Edit = readonly [name: string, edited: Value];

/** Lists the changes of one number in a value. A negative axis counts back from `rank`, and `before` is the previous item. */
function editsOf(value: Value, rank: number, before?: Value): Edit[] {
  const inList = (list: readonly Value[], edits: (item: Value, before?: Value) => Edit[]): Edit[] =>
    list
      .slice(0, MAX_POSITIONS)
      .flatMap((item, at) => edits(item, list[at - 1]).map(([name, to]): Edit => [`${at} ${name}`, list.with(at, to)]));
  if (isList(value)) return inList(value, (item, previous) => editsOf(item, rank, previous));
  if (value instanceof Tensor) {
    const { dataType, shape, value: elements } = value;
    if (elements)
      return editsOf(elements, rank).map(([name, to]) => [name, new Tensor(dataType, shape, { value: to })]);
    const edits = inList(shape, (size) => Object.entries({ more: Number(size) + 1, one: 1 }));
    return edits.map(([name, to]) => [name, new Tensor(dataType, to as number[])]);
  }
  if (typeof value !== 'number') return [];
  const edits: Edit[] = Object.entries({ more: value + 1, less: value - 1 });
  // The largest number of each type shows a sum that overflows.
  for (const [, largest] of Object.values(INTEGER_RANGES)) edits.push(['largest', largest]);
  return typeof before === 'number' ? [...edits, ['repeated', before], ['aliased', before - rank]] : edits;
}

/** A call that is rejected at no step or cell has a number outside its type, and so tests neither. */
const testsRequirement = ({ outcome }: Vector): boolean => outcome.kind === 'rejected' && outcome.span !== undefined;

/**
 * Adds rejected calls that differ from an accepted one in one number, for each place that a number can have. They show
 * a check that skips an operand or an axis, or that lets a size of 1 broadcast.
 */
export function addNearMisses(accepted: readonly Vector[], coverage: Coverage): void {
  const candidates = accepted.flatMap((vector) => {
    const { call } = vector;
    const rank = Math.max(0, ...tensorsOf(vector).map(({ shape }) => shape.length));
    return [...call.args].flatMap(([name, value]) => editsOf(value, rank).map((edit) => ({ call, name, edit })));
  });
  const end = coverage.vectors.length + MAX_NEAR_MISSES;
  for (const [turn, same] of [...groupBy(candidates, ({ name, edit }) => `${name} ${edit[0]}`).values()].entries()) {
    const count = coverage.vectors.length;
    // The tries are spread over the calls, so that they meet different options and ranks.
    const step = Math.ceil(same.length / MAX_TRIES);
    for (const { call, name, edit } of same.filter((_, at) => (at + turn) % step === 0).reverse()) {
      if (coverage.vectors.length > count || count >= end) break;
      coverage.add(withArgument(call, name, edit[1]), testsRequirement);
    }
  }
}
