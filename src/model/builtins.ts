import type { Type } from './types.js';
import { ANY_LIST, BOOL, DATA_SIZE, INTEGER, listOf, NUMBER, NUMBERS, SHAPE, TENSOR, TEXT, UNKNOWN } from './types.js';

/** All that is known of a built-in function apart from its implementations. */
interface Builtin {
  /** The signature, as messages and hovers show it. */
  readonly usage: string;
  /** The types of the required arguments. Any further argument has the last type. `TEXT` means a data type. */
  readonly takes: readonly Type[];
  readonly maxArgs: number;
  /**
   * The type of the result, or how it follows from the arguments:
   * - `allItems`: a list with every item of the lists that it takes, in any order.
   * - `someItems`: a part of the first argument, at the positions that the other arguments give.
   * - `copies`: a list of copies of the first argument.
   * - `alike`: a number, which is an integer if all the numbers that it takes are.
   */
  readonly gives: Type | 'allItems' | 'someItems' | 'copies' | 'alike';
  /** Whether it looks at the items that it is given. If it does, the type checker keeps `between` sizes out of it. */
  readonly inspects: boolean;
  /** The arguments whose items can reach the result unchanged. A wrong dimension is traced back through these. */
  readonly passesOn: 'none' | 'first' | 'all';
  /** Whether it can reject the operator's call, as `broadcast` does when the shapes don't match. */
  readonly rejects: boolean;
  /** Its share of the interpreter's step limit: nothing, a quick scan of its lists, or also a step for each item. */
  readonly cost: 'free' | 'scan' | 'perItem';
  /** Whether the prover may run a loop that uses it for all list lengths at once. `false` is always correct. */
  readonly merges: boolean;
  /** Its wording in a cell, or `null` to show the call. `$0` stands for the first argument, and `$*` for all. */
  readonly words: string | null;
}

type Behaviour = Omit<Builtin, 'usage' | 'takes' | 'gives' | 'words' | 'maxArgs'>;

/** The function computes a new value from its arguments. */
const COMPUTES: Behaviour = { inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false };
/** The function looks at its arguments, and may give one of their items. */
const PICKS: Behaviour = { ...COMPUTES, passesOn: 'all' };
/** The function rearranges items without looking at them. */
const MOVES: Behaviour = { ...COMPUTES, inspects: false, passesOn: 'first' };
/** The function moves the items of all its arguments into its result. */
const JOINS: Behaviour = { ...MOVES, passesOn: 'all' };
/** The function looks only at a value's form, such as its length. */
const MEASURES: Behaviour = { ...COMPUTES, inspects: false };

/** The last form in `usage` shows the most arguments that the function takes. An ellipsis stands for any number. */
function row(usage: string, takes: Type[], gives: Builtin['gives'], words: string | null, how: Behaviour): Builtin {
  const maxArgs = usage.includes('…') ? Infinity : usage.slice(usage.lastIndexOf('(')).split(',').length;
  return { usage, takes, gives, words, maxArgs, ...how };
}

const ROWS = {
  size: row('size(list)', [ANY_LIST], INTEGER, 'size of $*', { ...MEASURES, cost: 'free', merges: true }),
  take: row('take(list, count)', [ANY_LIST, NUMBER], 'someItems', 'first $1 items of $0', MOVES),
  drop: row('drop(list, count)', [ANY_LIST, NUMBER], 'someItems', 'items of $0 after the first $1', MOVES),
  slice: row('slice(list, from, to)', [ANY_LIST, NUMBER, NUMBER], 'someItems', null, MOVES),
  repeat: row('repeat(item, count)', [UNKNOWN, NUMBER], 'copies', null, { ...MOVES, cost: 'perItem' }),
  indexOf: row('indexOf(numbers, number)', [NUMBERS, NUMBER], INTEGER, null, COMPUTES),
  concat: row('concat(list, list, …)', [ANY_LIST], 'allItems', 'concatenation of $*', { ...JOINS, merges: true }),
  reverse: row('reverse(list)', [ANY_LIST], 'allItems', 'reversal of $*', JOINS),
  range: row('range(count) or range(start, end)', [NUMBER], SHAPE, 'range of $*', { ...COMPUTES, cost: 'perItem' }),
  sum: row('sum(numbers)', [NUMBERS], 'alike', 'sum of $*', COMPUTES),
  product: row('product(numbers)', [NUMBERS], 'alike', 'product of $*', COMPUTES),
  max: row('max(a, b, …) or max(numbers)', [NUMBER], 'alike', 'maximum of $*', PICKS),
  min: row('min(a, b, …) or min(numbers)', [NUMBER], 'alike', 'minimum of $*', PICKS),
  all: row('all(booleans)', [listOf(BOOL)], BOOL, 'all of $*', COMPUTES),
  any: row('any(booleans)', [listOf(BOOL)], BOOL, 'any of $*', COMPUTES),
  distinct: row('distinct(list)', [ANY_LIST], BOOL, '$0 has no duplicates', { ...COMPUTES, cost: 'perItem' }),
  isList: row('isList(value)', [UNKNOWN], BOOL, '$0 is a list', MEASURES),
  floor: row('floor(number)', [NUMBER], INTEGER, 'floor of $*', PICKS),
  ceil: row('ceil(number)', [NUMBER], INTEGER, 'ceiling of $*', PICKS),
  floorDiv: row('floorDiv(a, b)', [NUMBER, NUMBER], INTEGER, 'quotient of $0 and $1, rounded down', COMPUTES),
  ceilDiv: row('ceilDiv(a, b)', [NUMBER, NUMBER], INTEGER, 'quotient of $0 and $1, rounded up', COMPUTES),
  validDimension: row('validDimension(number)', [NUMBER], BOOL, '$0 is a valid dimension', {
    ...COMPUTES,
    merges: true,
  }),
  cast: row('cast(number, dataType)', [NUMBER, TEXT], NUMBER, 'cast of $0 to $1', COMPUTES),
  largest: row('largest(dataType)', [TEXT], NUMBER, 'largest value of $*', COMPUTES),
  between: row('between(least, greatest)', [NUMBER, NUMBER], DATA_SIZE, null, COMPUTES),
  tensor: row(
    'tensor(dataType, shape) or tensor(dataType, shape, elements)',
    [TEXT, NUMBERS],
    TENSOR,
    'tensor of type $0 and shape $1',
    JOINS,
  ),
  broadcast: row('broadcast(shape, shape, …)', [NUMBERS], SHAPE, 'broadcast of $*', { ...PICKS, rejects: true }),
  broadcastable: row('broadcastable(shape, shape, …)', [NUMBERS], BOOL, null, COMPUTES),
  broadcastsTo: row('broadcastsTo(from, to)', [NUMBERS, NUMBERS], BOOL, '$0 broadcasts to $1', COMPUTES),
  blockBroadcastsTo: row(
    'blockBroadcastsTo(from, to)',
    [NUMBERS, NUMBERS],
    BOOL,
    '$0 broadcasts blockwise to $1',
    COMPUTES,
  ),
};

export type BuiltinName = keyof typeof ROWS;

/** To add a built-in, add its row. The compiler then names each file that needs its implementation or its wording. */
export const BUILTINS: Readonly<Record<BuiltinName, Builtin>> = ROWS;

export const BUILTIN_NAMES: readonly string[] = Object.keys(BUILTINS);

export function isBuiltinName(name: string): name is BuiltinName {
  return Object.hasOwn(BUILTINS, name);
}
