import type { BuiltinName } from './steps.js';
import { ANY_LIST, BOOL, listOf, NUMBER, NUMBERS, TENSOR, TEXT, type Type, UNKNOWN } from './types.js';

export interface Signature {
  /** As messages show it. */
  readonly usage: string;
  /** The last stands for any further arguments. `TEXT` means a data type. */
  readonly takes: readonly Type[];
  readonly least: number;
  readonly most: number;
  /** `items` is a list with the items of the lists that it was given. */
  readonly gives: Type | 'items';
}

function signature(usage: string, takes: readonly Type[], gives: Type | 'items', most = takes.length): Signature {
  return { usage, takes, gives, least: takes.length, most };
}

const SIGNATURES: Record<BuiltinName, Signature> = {
  size: signature('size(list)', [ANY_LIST], NUMBER),
  take: signature('take(list, count)', [ANY_LIST, NUMBER], 'items'),
  drop: signature('drop(list, count)', [ANY_LIST, NUMBER], 'items'),
  concat: signature('concat(list, list, …)', [ANY_LIST], 'items', Infinity),
  reverse: signature('reverse(list)', [ANY_LIST], 'items'),
  range: signature('range(count) or range(start, end)', [NUMBER], NUMBERS, 2),
  sum: signature('sum(numbers)', [NUMBERS], NUMBER),
  product: signature('product(numbers)', [NUMBERS], NUMBER),
  max: signature('max(a, b, …) or max(numbers)', [NUMBER], NUMBER, Infinity),
  min: signature('min(a, b, …) or min(numbers)', [NUMBER], NUMBER, Infinity),
  all: signature('all(booleans)', [listOf(BOOL)], BOOL),
  any: signature('any(booleans)', [listOf(BOOL)], BOOL),
  distinct: signature('distinct(list)', [ANY_LIST], BOOL),
  isList: signature('isList(value)', [UNKNOWN], BOOL),
  floor: signature('floor(number)', [NUMBER], NUMBER),
  ceil: signature('ceil(number)', [NUMBER], NUMBER),
  floorDiv: signature('floorDiv(a, b)', [NUMBER, NUMBER], NUMBER),
  ceilDiv: signature('ceilDiv(a, b)', [NUMBER, NUMBER], NUMBER),
  validDimension: signature('validDimension(number)', [NUMBER], BOOL),
  cast: signature('cast(number, dataType)', [NUMBER, TEXT], NUMBER),
  largest: signature('largest(dataType)', [TEXT], NUMBER),
  tensor: signature('tensor(dataType, shape)', [TEXT, NUMBERS], TENSOR),
  broadcast: signature('broadcast(shape, shape, …)', [NUMBERS], NUMBERS, Infinity),
  broadcastable: signature('broadcastable(shape, shape, …)', [NUMBERS], BOOL, Infinity),
  broadcastsTo: signature('broadcastsTo(from, to)', [NUMBERS, NUMBERS], BOOL),
  blockBroadcastsTo: signature('blockBroadcastsTo(from, to)', [NUMBERS, NUMBERS], BOOL),
};

export const BUILTIN_NAMES: readonly string[] = Object.keys(SIGNATURES);

export function isBuiltin(name: string): name is BuiltinName {
  return Object.hasOwn(SIGNATURES, name);
}

export function signatureOf(name: BuiltinName): Signature {
  return SIGNATURES[name];
}
