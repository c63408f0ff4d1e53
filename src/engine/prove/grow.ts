// Builds high-rank calls by padding accepted ones with dimensions of size 1, which is far cheaper than solving.
import { type Call, withArgument } from '../../model/call.js';
import { isList, Tensor, type Value } from '../../model/value.js';

/** Returns the rank of an operand, or of the first operand in a list. */
export function rankIn(value: Value | undefined): number | undefined {
  const operand = isList(value) ? value[0] : value;
  return operand instanceof Tensor ? operand.shape.length : undefined;
}

/** Returns the items of a list attribute, or the elements of a constant one-dimensional input. */
function itemsIn(value: Value): readonly Value[] {
  if (value instanceof Tensor) return value.shape.length === 1 && isList(value.value) ? value.value : [];
  return isList(value) ? value : [];
}

function withOnes(value: Value, count: number, atEnd: boolean): Value {
  if (isList(value)) return value.map((item) => withOnes(item, count, atEnd));
  if (!(value instanceof Tensor)) return value;
  const ones = Array<number>(count).fill(1);
  return new Tensor(value.dataType, atEnd ? [...value.shape, ...ones] : [...ones, ...value.shape], value);
}

/** Adds `count` items to a list. A permutation gets the next indices, and any other list repeats its last item. */
function withItems(value: Value, count: number): Value {
  const items = itemsIn(value);
  const isPermutation = items.length > 1 && items.every((_, at) => items.includes(at));
  const added = Array.from({ length: count }, (_, at) => (isPermutation ? items.length + at : (items.at(-1) as Value)));
  const longer = [...items, ...added];
  return value instanceof Tensor ? new Tensor(value.dataType, [longer.length], { value: longer }) : longer;
}

/** Yields variants of a call in which input `name` has `rank`, with different sets of other arguments grown too. */
export function* grownCalls({ op, args }: Call, name: string, rank: number): Generator<Call> {
  const from = rankIn(args.get(name)) ?? rank;
  if (from >= rank) return;
  const others = [...args].filter(([other]) => other !== name);
  const named = (test: (value: Value) => boolean): string[] =>
    others.flatMap(([other, value]) => (test(value) ? other : []));
  const singly = named((value) => rankIn(value) !== undefined).map((other) => [other]);
  const sameRank = named((value) => rankIn(value) === from);
  const operandSets = [sameRank, [], ...singly, named((value) => (rankIn(value) ?? 0) > 1)];
  const listSets = [
    named((value) => from > 0 && [from, 2 * from].includes(itemsIn(value).length)),
    [],
    named((value) => itemsIn(value).length > 0),
  ];
  const unique = (sets: string[][]): string[][] => [...new Map(sets.map((set) => [set.join(), set])).values()];
  // A list with two items per dimension, such as a padding, gains two items for each added dimension.
  const lengthen = (value: Value): Value =>
    withItems(value, (rank - from) * (itemsIn(value).length > from + 1 ? 2 : 1));
  for (const atEnd of [false, true]) {
    for (const operands of unique(operandSets)) {
      for (const lists of unique(listSets)) {
        const grown = new Map(args);
        for (const [other, value] of args) {
          const wider = other === name || operands.includes(other) ? withOnes(value, rank - from, atEnd) : value;
          grown.set(other, lists.includes(other) ? lengthen(isList(value) ? wider : value) : wider);
        }
        yield { op, args: grown };
      }
    }
  }
}

/** Returns one variant of the call for each of its lists, with that list resized to `length`. */
export function withLongerList({ op, args }: Call, length: number): Call[] {
  return [...args].flatMap(([name, value]) => {
    const longer = isList(value) && Array.from({ length }, (_, at) => value[at] ?? value.at(-1) ?? 1);
    return longer ? [withArgument({ op, args }, name, longer)] : [];
  });
}
