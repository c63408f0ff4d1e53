import {
  ANY_LIST,
  BOOL,
  DATA_SIZE,
  INTEGER,
  listOf,
  NUMBER,
  NUMBERS,
  SHAPE,
  TENSOR,
  TEXT,
  type Type,
  UNKNOWN,
} from './types.js';

/**
 * How a cell says it. A string is a noun, for "NOUN of a, b and c". In a list, a number stands for the argument at
 * that position. `null` leaves it as a call.
 */
type Words = string | readonly (string | number)[] | null;

export interface Builtin {
  /** As messages show it. */
  readonly usage: string;
  /** The last stands for any further arguments. `TEXT` means a data type. */
  readonly takes: readonly Type[];
  readonly most: number;
  /**
   * `items` is a list with the items of the lists that it takes, and `copies` a list of its first argument. `alike` is a
   * number, whole if those it takes are.
   */
  readonly gives: Type | 'items' | 'copies' | 'alike';
  readonly words: Words;
}

function row(
  usage: string,
  takes: readonly Type[],
  gives: Builtin['gives'],
  words: Words,
  most = takes.length,
): Builtin {
  return { usage, takes, gives, words, most };
}

/** docs/step-language.md says what each one does. Each interpreter has a record with these keys. */
export const BUILTINS = {
  size: row('size(list)', [ANY_LIST], INTEGER, 'size'),
  take: row('take(list, count)', [ANY_LIST, NUMBER], 'items', ['first ', 1, ' items of ', 0]),
  drop: row('drop(list, count)', [ANY_LIST, NUMBER], 'items', ['items of ', 0, ' after the first ', 1]),
  slice: row('slice(list, from, to)', [ANY_LIST, NUMBER, NUMBER], 'items', null),
  repeat: row('repeat(item, count)', [UNKNOWN, NUMBER], 'copies', null),
  indexOf: row('indexOf(numbers, number)', [NUMBERS, NUMBER], INTEGER, null),
  concat: row('concat(list, list, …)', [ANY_LIST], 'items', 'concatenation', Infinity),
  reverse: row('reverse(list)', [ANY_LIST], 'items', 'reversal'),
  range: row('range(count) or range(start, end)', [NUMBER], SHAPE, 'range', 2),
  sum: row('sum(numbers)', [NUMBERS], 'alike', 'sum'),
  product: row('product(numbers)', [NUMBERS], 'alike', 'product'),
  max: row('max(a, b, …) or max(numbers)', [NUMBER], 'alike', 'maximum', Infinity),
  min: row('min(a, b, …) or min(numbers)', [NUMBER], 'alike', 'minimum', Infinity),
  all: row('all(booleans)', [listOf(BOOL)], BOOL, 'all'),
  any: row('any(booleans)', [listOf(BOOL)], BOOL, 'any'),
  distinct: row('distinct(list)', [ANY_LIST], BOOL, [0, ' has no duplicates']),
  isList: row('isList(value)', [UNKNOWN], BOOL, [0, ' is a list']),
  floor: row('floor(number)', [NUMBER], INTEGER, 'floor'),
  ceil: row('ceil(number)', [NUMBER], INTEGER, 'ceiling'),
  floorDiv: row('floorDiv(a, b)', [NUMBER, NUMBER], INTEGER, ['quotient of ', 0, ' and ', 1, ', rounded down']),
  ceilDiv: row('ceilDiv(a, b)', [NUMBER, NUMBER], INTEGER, ['quotient of ', 0, ' and ', 1, ', rounded up']),
  validDimension: row('validDimension(number)', [NUMBER], BOOL, [0, ' is a valid dimension']),
  cast: row('cast(number, dataType)', [NUMBER, TEXT], NUMBER, ['cast of ', 0, ' to ', 1]),
  largest: row('largest(dataType)', [TEXT], NUMBER, 'largest value'),
  between: row('between(least, greatest)', [NUMBER, NUMBER], DATA_SIZE, null),
  tensor: row('tensor(dataType, shape)', [TEXT, NUMBERS], TENSOR, ['tensor of type ', 0, ' and shape ', 1]),
  broadcast: row('broadcast(shape, shape, …)', [NUMBERS], SHAPE, 'broadcast', Infinity),
  broadcastable: row('broadcastable(shape, shape, …)', [NUMBERS], BOOL, null, Infinity),
  broadcastsTo: row('broadcastsTo(from, to)', [NUMBERS, NUMBERS], BOOL, [0, ' broadcasts to ', 1]),
  blockBroadcastsTo: row('blockBroadcastsTo(from, to)', [NUMBERS, NUMBERS], BOOL, [0, ' broadcasts blockwise to ', 1]),
} as const;

export type BuiltinName = keyof typeof BUILTINS;

export const BUILTIN_NAMES: readonly string[] = Object.keys(BUILTINS);

export function isBuiltin(name: string): name is BuiltinName {
  return Object.hasOwn(BUILTINS, name);
}
