import type { ParameterType } from './specification.js';

/** A static type. An expression with an error gets `unknown`, which fits everywhere, so errors don't cascade. */
export type Type =
  | { readonly kind: 'bool' | 'unknown' }
  /** Steps can read the `value` of a `constant` tensor. A `ranged` tensor may have a size that depends on the data. */
  | { readonly kind: 'tensor'; readonly constant?: boolean; readonly ranged?: boolean }
  /** A `whole` number is known to be an integer, which `fits` ignores. A `ranged` number may come from `between`. */
  | { readonly kind: 'number'; readonly whole?: boolean; readonly ranged?: boolean }
  /** A data type, an enum value or a string. `values` are all that it can be, where that is known. */
  | { readonly kind: 'text'; readonly values?: readonly string[] }
  /** `unique` marks an ordered set, as the WHATWG Infra standard defines it. */
  | { readonly kind: 'list'; readonly item: Type; readonly unique?: boolean }
  /** A single value or a list of `item`. It fits wherever either would, and the prover reports a wrong use. */
  | { readonly kind: 'either'; readonly single: Type; readonly item: Type }
  /** These come only from prose. */
  | { readonly kind: 'descriptor' | 'failure' | 'builder' | 'options' | 'wiring' };

export const MAX_LIST_DEPTH = 8;

export const NUMBER: Type = { kind: 'number' };
export const INTEGER: Type = { kind: 'number', whole: true };
export const DATA_SIZE: Type = { kind: 'number', ranged: true };
export const BOOL: Type = { kind: 'bool' };
export const TENSOR: Type = { kind: 'tensor' };
export const TEXT: Type = { kind: 'text' };
export const UNKNOWN: Type = { kind: 'unknown' };
export const DESCRIPTOR: Type = { kind: 'descriptor' };
export const BUILDER: Type = { kind: 'builder' };
export const OPTIONS: Type = { kind: 'options' };
export const WIRING: Type = { kind: 'wiring' };
export const NUMBERS: Type = listOf(NUMBER);
export const SHAPE: Type = listOf(INTEGER);
export const ANY_LIST: Type = listOf(UNKNOWN);
export const OUTPUTS: Type = { kind: 'either', single: TENSOR, item: TENSOR };

/**
 * Builds a list type. Beyond the depth limit the item type is `unknown`. Otherwise a loop that wraps a list in a list
 * would grow its type forever.
 */
export function listOf(item: Type): Type {
  return { kind: 'list', item: listDepth(item) < MAX_LIST_DEPTH ? item : UNKNOWN };
}

const FIXED_TYPES = { bool: BOOL, string: TEXT, float: NUMBER, int: INTEGER, uint: INTEGER };

export function typeOfParameter(type: ParameterType, dataTypes: readonly string[]): Type {
  if (type.kind === 'tensor') return type.constant ? { kind: 'tensor', constant: true } : TENSOR;
  if (type.kind === 'dataType') return { kind: 'text', values: dataTypes };
  if (type.kind === 'enum') return { kind: 'text', values: type.values };
  if (type.kind === 'list') return listOf(typeOfParameter(type.item, dataTypes));
  if (type.kind !== 'union') return FIXED_TYPES[type.kind];
  const members = type.members.map((member) => typeOfParameter(member, dataTypes));
  const single = members.find(({ kind }) => kind !== 'list') ?? UNKNOWN;
  return { kind: 'either', single, item: itemOf(members.find(({ kind }) => kind === 'list') ?? UNKNOWN) };
}

export function itemOf(type: Type): Type {
  return 'item' in type ? type.item : UNKNOWN;
}

/** The type that is left when all lists are unwrapped. */
export function innermost(type: Type): Type {
  return type.kind === 'list' ? innermost(type.item) : type;
}

export function listDepth(type: Type): number {
  return 'item' in type ? 1 + listDepth(type.item) : 0;
}

export function asSet(type: Type): Type {
  return type.kind === 'list' ? { ...type, unique: true } : type;
}

export function isSet(type: Type): boolean {
  return type.kind === 'list' && type.unique === true;
}

export function isWhole(type: Type): boolean {
  return type.kind === 'number' && type.whole === true;
}

/** Whether a value of this type may contain a size that depends on the data. */
export function isRanged(type: Type): boolean {
  if (type.kind === 'either') return isRanged(type.single) || isRanged(type.item);
  return type.kind === 'list' ? isRanged(type.item) : 'ranged' in type;
}

/** Marks `type` as ranged if any of the types `from`, which the value is built from, is ranged. */
export function rangedLike(type: Type, ...from: readonly Type[]): Type {
  if (!from.some(isRanged)) return type;
  if (type.kind === 'list') return { ...type, item: rangedLike(type.item, DATA_SIZE) };
  if (type.kind === 'either')
    return { ...type, single: rangedLike(type.single, DATA_SIZE), item: rangedLike(type.item, DATA_SIZE) };
  return type.kind === 'number' || type.kind === 'tensor' ? { kind: type.kind, ranged: true } : type;
}

/** Whether a value of this type has a data type and a shape. */
export function isTensor({ kind }: Type): boolean {
  return kind === 'tensor' || kind === 'descriptor';
}

/** Whether the step tree can represent a value of this type. */
export function hasForm({ kind }: Type): boolean {
  return kind !== 'builder' && kind !== 'options' && kind !== 'wiring';
}

export function fits(found: Type, wanted: Type): boolean {
  if (found.kind === 'unknown' || wanted.kind === 'unknown') return true;
  if (found.kind === 'either') return fits(found.single, wanted) || fits(listOf(found.item), wanted);
  if (wanted.kind === 'either') return fits(wanted, found);
  return found.kind === wanted.kind && (found.kind !== 'list' || fits(found.item, itemOf(wanted)));
}

/** Whether a tensor is given where a shape is wanted. Prose often names an operand when it means its shape. */
export function standsForShape(found: Type, wanted: Type): boolean {
  return isTensor(found) && fits(SHAPE, wanted);
}

/** The type of a value of type `a` or `b`. If one is unknown, `ofUnknown` derives the result from the other. */
function merge(a: Type, b: Type, ofUnknown: (other: Type) => Type): Type {
  if (a.kind === 'failure' || b.kind === 'failure') return a.kind === 'failure' ? b : a;
  if (a.kind === 'unknown' || b.kind === 'unknown') return ofUnknown(a.kind === 'unknown' ? b : a);
  if (!fits(a, b) && a.kind !== b.kind) return UNKNOWN;
  if (a.kind === 'list' && b.kind === 'list') {
    const list = listOf(merge(a.item, b.item, ofUnknown));
    return isSet(a) || isSet(b) ? asSet(list) : list;
  }
  if (a.kind === 'tensor' && b.kind === 'tensor') return a.constant ? b : a;
  if (a.kind !== 'text' || b.kind !== 'text') return b.kind === 'either' || isWhole(a) ? b : a;
  return a.values && b.values ? { kind: 'text', values: [...new Set([...a.values, ...b.values])] } : TEXT;
}

/** The common type of two unrelated values. If either type is unknown, so is the result. */
export function join(a: Type, b: Type): Type {
  return merge(a, b, () => UNKNOWN);
}

/** The common type of two values that must have the same type. If one type is unknown, the other is used. */
export function unify(a: Type, b: Type): Type {
  const type = merge(a, b, (other) => (other.kind === 'number' ? NUMBER : other));
  return rangedLike(type, a, b);
}

/** Drops the known values of text types, since a shared function may be called with different enums. */
export function widen(type: Type): Type {
  if (type.kind === 'either') return { kind: 'either', single: widen(type.single), item: widen(type.item) };
  if (type.kind === 'list') return listOf(widen(type.item));
  return type.kind === 'text' ? TEXT : type;
}

type Nouns = Readonly<Record<Exclude<Type['kind'], 'list' | 'either'>, readonly [one: string, many: string]>>;

const NOUNS: Nouns = {
  number: ['a number', 'numbers'],
  bool: ['a boolean', 'booleans'],
  tensor: ['a tensor', 'tensors'],
  text: ['a data type or text', 'data types or texts'],
  unknown: ['a value', 'values'],
  descriptor: ['a descriptor', 'descriptors'],
  failure: ['failure', 'failures'],
  builder: ['a builder', 'builders'],
  options: ['an options dictionary', 'options dictionaries'],
  wiring: ['a part of the graph', 'parts of the graph'],
};

const PROSE_NOUNS: Nouns = {
  ...NOUNS,
  bool: ['true or false', 'booleans'],
  tensor: ['an operand', 'operands'],
  text: ['a data type or string', 'data types or strings'],
};

/** Names a type in the terms of the step language, such as "a tensor". */
export function describe(type: Type, nouns = NOUNS, plural = false): string {
  if (type.kind === 'either')
    return `${describe(type.single, nouns, plural)} or ${describe(listOf(type.item), nouns, plural)}`;
  if (type.kind !== 'list') return nouns[type.kind][plural ? 1 : 0];
  const list = plural ? 'lists' : 'a list';
  return type.item.kind === 'unknown' ? list : `${list} of ${describe(type.item, nouns, true)}`;
}

/** Names a type in the terms of a document, such as "an operand". */
export function describeInProse(type: Type): string {
  return describe(type, PROSE_NOUNS);
}
