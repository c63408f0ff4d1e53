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

/** All that is known of a built-in function apart from its implementations. No column has a default. */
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

// biome-ignore format: Each row keeps its types, its behaviour and its wording on a line each, so that rows can be compared.
const ROWS = {
  size: {
    usage: 'size(list)', takes: [ANY_LIST], maxArgs: 1, gives: INTEGER,
    inspects: false, passesOn: 'none', rejects: false, cost: 'free', merges: true,
    words: 'size of $*',
  },
  take: {
    usage: 'take(list, count)', takes: [ANY_LIST, NUMBER], maxArgs: 2, gives: 'someItems',
    inspects: false, passesOn: 'first', rejects: false, cost: 'scan', merges: false,
    words: 'first $1 items of $0',
  },
  drop: {
    usage: 'drop(list, count)', takes: [ANY_LIST, NUMBER], maxArgs: 2, gives: 'someItems',
    inspects: false, passesOn: 'first', rejects: false, cost: 'scan', merges: false,
    words: 'items of $0 after the first $1',
  },
  slice: {
    usage: 'slice(list, from, to)', takes: [ANY_LIST, NUMBER, NUMBER], maxArgs: 3, gives: 'someItems',
    inspects: false, passesOn: 'first', rejects: false, cost: 'scan', merges: false,
    words: null,
  },
  repeat: {
    usage: 'repeat(item, count)', takes: [UNKNOWN, NUMBER], maxArgs: 2, gives: 'copies',
    inspects: false, passesOn: 'first', rejects: false, cost: 'perItem', merges: false,
    words: null,
  },
  indexOf: {
    usage: 'indexOf(numbers, number)', takes: [NUMBERS, NUMBER], maxArgs: 2, gives: INTEGER,
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: null,
  },
  concat: {
    usage: 'concat(list, list, …)', takes: [ANY_LIST], maxArgs: Infinity, gives: 'allItems',
    inspects: false, passesOn: 'all', rejects: false, cost: 'scan', merges: true,
    words: 'concatenation of $*',
  },
  reverse: {
    usage: 'reverse(list)', takes: [ANY_LIST], maxArgs: 1, gives: 'allItems',
    inspects: false, passesOn: 'all', rejects: false, cost: 'scan', merges: false,
    words: 'reversal of $*',
  },
  range: {
    usage: 'range(count) or range(start, end)', takes: [NUMBER], maxArgs: 2, gives: SHAPE,
    inspects: true, passesOn: 'none', rejects: false, cost: 'perItem', merges: false,
    words: 'range of $*',
  },
  sum: {
    usage: 'sum(numbers)', takes: [NUMBERS], maxArgs: 1, gives: 'alike',
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: 'sum of $*',
  },
  product: {
    usage: 'product(numbers)', takes: [NUMBERS], maxArgs: 1, gives: 'alike',
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: 'product of $*',
  },
  max: {
    usage: 'max(a, b, …) or max(numbers)', takes: [NUMBER], maxArgs: Infinity, gives: 'alike',
    inspects: true, passesOn: 'all', rejects: false, cost: 'scan', merges: false,
    words: 'maximum of $*',
  },
  min: {
    usage: 'min(a, b, …) or min(numbers)', takes: [NUMBER], maxArgs: Infinity, gives: 'alike',
    inspects: true, passesOn: 'all', rejects: false, cost: 'scan', merges: false,
    words: 'minimum of $*',
  },
  all: {
    usage: 'all(booleans)', takes: [listOf(BOOL)], maxArgs: 1, gives: BOOL,
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: 'all of $*',
  },
  any: {
    usage: 'any(booleans)', takes: [listOf(BOOL)], maxArgs: 1, gives: BOOL,
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: 'any of $*',
  },
  distinct: {
    usage: 'distinct(list)', takes: [ANY_LIST], maxArgs: 1, gives: BOOL,
    inspects: true, passesOn: 'none', rejects: false, cost: 'perItem', merges: false,
    words: '$0 has no duplicates',
  },
  isList: {
    usage: 'isList(value)', takes: [UNKNOWN], maxArgs: 1, gives: BOOL,
    inspects: false, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: '$0 is a list',
  },
  floor: {
    usage: 'floor(number)', takes: [NUMBER], maxArgs: 1, gives: INTEGER,
    inspects: true, passesOn: 'all', rejects: false, cost: 'scan', merges: false,
    words: 'floor of $*',
  },
  ceil: {
    usage: 'ceil(number)', takes: [NUMBER], maxArgs: 1, gives: INTEGER,
    inspects: true, passesOn: 'all', rejects: false, cost: 'scan', merges: false,
    words: 'ceiling of $*',
  },
  floorDiv: {
    usage: 'floorDiv(a, b)', takes: [NUMBER, NUMBER], maxArgs: 2, gives: INTEGER,
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: 'quotient of $0 and $1, rounded down',
  },
  ceilDiv: {
    usage: 'ceilDiv(a, b)', takes: [NUMBER, NUMBER], maxArgs: 2, gives: INTEGER,
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: 'quotient of $0 and $1, rounded up',
  },
  validDimension: {
    usage: 'validDimension(number)', takes: [NUMBER], maxArgs: 1, gives: BOOL,
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: true,
    words: '$0 is a valid dimension',
  },
  cast: {
    usage: 'cast(number, dataType)', takes: [NUMBER, TEXT], maxArgs: 2, gives: NUMBER,
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: 'cast of $0 to $1',
  },
  largest: {
    usage: 'largest(dataType)', takes: [TEXT], maxArgs: 1, gives: NUMBER,
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: 'largest value of $*',
  },
  between: {
    usage: 'between(least, greatest)', takes: [NUMBER, NUMBER], maxArgs: 2, gives: DATA_SIZE,
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: null,
  },
  tensor: {
    usage: 'tensor(dataType, shape) or tensor(dataType, shape, elements)', takes: [TEXT, NUMBERS], maxArgs: 3, gives: TENSOR,
    inspects: false, passesOn: 'all', rejects: false, cost: 'scan', merges: false,
    words: 'tensor of type $0 and shape $1',
  },
  broadcast: {
    usage: 'broadcast(shape, shape, …)', takes: [NUMBERS], maxArgs: Infinity, gives: SHAPE,
    inspects: true, passesOn: 'all', rejects: true, cost: 'scan', merges: false,
    words: 'broadcast of $*',
  },
  broadcastable: {
    usage: 'broadcastable(shape, shape, …)', takes: [NUMBERS], maxArgs: Infinity, gives: BOOL,
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: null,
  },
  broadcastsTo: {
    usage: 'broadcastsTo(from, to)', takes: [NUMBERS, NUMBERS], maxArgs: 2, gives: BOOL,
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: '$0 broadcasts to $1',
  },
  blockBroadcastsTo: {
    usage: 'blockBroadcastsTo(from, to)', takes: [NUMBERS, NUMBERS], maxArgs: 2, gives: BOOL,
    inspects: true, passesOn: 'none', rejects: false, cost: 'scan', merges: false,
    words: '$0 broadcasts blockwise to $1',
  },
} satisfies Record<string, Builtin>;

export type BuiltinName = keyof typeof ROWS;

/** To add a built-in, add its row. The compiler then names each file that needs its implementation or its wording. */
export const BUILTINS: Readonly<Record<BuiltinName, Builtin>> = ROWS;

export const BUILTIN_NAMES: readonly string[] = Object.keys(BUILTINS);

export function isBuiltinName(name: string): name is BuiltinName {
  return Object.hasOwn(BUILTINS, name);
}
