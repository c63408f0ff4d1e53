import { inWords } from '../base/wording.js';
import type { ParameterType } from './specification.js';

/** `unknown` fits everywhere: it is what a mistake gives, so that nothing follows from one. */
export type Type =
  | { readonly kind: 'bool' | 'unknown' }
  /** A `constant` one has a `value`. A `ranged` one may have a size that depends on the data. */
  | { readonly kind: 'tensor'; readonly constant?: boolean; readonly ranged?: boolean }
  /** `whole` marks one that is known to be an integer. It fits wherever a number does. A `ranged` one may be a `between`. */
  | { readonly kind: 'number'; readonly whole?: boolean; readonly ranged?: boolean }
  /** A data type, an enum value or a string. `values` are all that it can be, where that is known. */
  | { readonly kind: 'text'; readonly values?: readonly string[] }
  /** `unique` marks Infra's ordered set. */
  | { readonly kind: 'list'; readonly item: Type; readonly unique?: boolean }
  /** Fits where either side does. The prover finds a use of the wrong side. */
  | { readonly kind: 'either'; readonly single: Type; readonly item: Type }
  /** These come only from prose. */
  | { readonly kind: 'descriptor' | 'failure' | 'builder' | 'options' | 'wiring' };

/** Lists within lists. */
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

/** Nothing is known of what lies deeper than the limit, or a step that wraps a list in itself would grow its type without end. */
export function listOf(item: Type): Type {
  return { kind: 'list', item: listDepth(item) < MAX_LIST_DEPTH ? item : UNKNOWN };
}

export function typeOfParameter(type: ParameterType, dataTypes: readonly string[]): Type {
  switch (type.kind) {
    case 'tensor':
      return type.constant ? { kind: 'tensor', constant: true } : TENSOR;
    case 'bool':
      return BOOL;
    case 'string':
      return TEXT;
    case 'dataType':
      return { kind: 'text', values: dataTypes };
    case 'enum':
      return { kind: 'text', values: type.values };
    case 'list':
      return listOf(typeOfParameter(type.item, dataTypes));
    case 'union': {
      const members = type.members.map((member) => typeOfParameter(member, dataTypes));
      const single = members.find(({ kind }) => kind !== 'list') ?? UNKNOWN;
      return { kind: 'either', single, item: itemOf(members.find(({ kind }) => kind === 'list') ?? UNKNOWN) };
    }
    case 'float':
      return NUMBER;
    default:
      return INTEGER;
  }
}

export function itemOf(type: Type): Type {
  return 'item' in type ? type.item : UNKNOWN;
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

/** It may hold a size that depends on the data. */
export function isRanged(type: Type): boolean {
  if (type.kind === 'either') return isRanged(type.single) || isRanged(type.item);
  return type.kind === 'list' ? isRanged(type.item) : 'ranged' in type;
}

/** The type of a value that is made of values of the types `from`, and so holds any such size that they do. */
export function rangedLike(type: Type, ...from: readonly Type[]): Type {
  if (!from.some(isRanged)) return type;
  if (type.kind === 'list') return { ...type, item: rangedLike(type.item, DATA_SIZE) };
  if (type.kind === 'either')
    return { ...type, single: rangedLike(type.single, DATA_SIZE), item: rangedLike(type.item, DATA_SIZE) };
  return type.kind === 'number' || type.kind === 'tensor' ? { kind: type.kind, ranged: true } : type;
}

/** It has a data type and a shape. */
export function isTensor({ kind }: Type): boolean {
  return kind === 'tensor' || kind === 'descriptor';
}

/** Builders, options and wiring are no values of the step tree. */
export function hasForm({ kind }: Type): boolean {
  return kind !== 'builder' && kind !== 'options' && kind !== 'wiring';
}

export function fits(found: Type, wanted: Type): boolean {
  if (found.kind === 'unknown' || wanted.kind === 'unknown') return true;
  if (found.kind === 'either') return fits(found.single, wanted) || fits(listOf(found.item), wanted);
  if (wanted.kind === 'either') return fits(wanted, found);
  return found.kind === wanted.kind && (found.kind !== 'list' || fits(found.item, itemOf(wanted)));
}

/** An operand where a shape is wanted evidently means its shape. */
export function standsForShape(found: Type, wanted: Type): boolean {
  return isTensor(found) && fits(SHAPE, wanted);
}

/** The type of a value that is one of two. `ofUnknown` says what is known where one of them is unknown. */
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

/** The type of a value that may be either, where nothing makes the two agree. */
export function join(a: Type, b: Type): Type {
  return merge(a, b, () => UNKNOWN);
}

/** The type of two values that must agree, so that each tells what is unknown of the other. */
export function unify(a: Type, b: Type): Type {
  const type = merge(a, b, (other) => (other.kind === 'number' ? NUMBER : other));
  return rangedLike(type, a, b);
}

/** Forgets which values a text can take. A shared function may serve operators with different enums. */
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

function inNouns(type: Type, nouns: Nouns, plural = false): string {
  if (type.kind === 'either') {
    return inWords([inNouns(type.single, nouns, plural), inNouns(listOf(type.item), nouns, plural)], 'or');
  }
  if (type.kind !== 'list') return nouns[type.kind][plural ? 1 : 0];
  const list = plural ? 'lists' : 'a list';
  return type.item.kind === 'unknown' ? list : `${list} of ${inNouns(type.item, nouns, true)}`;
}

/** In the words of the step language. */
export function describe(type: Type): string {
  return inNouns(type, NOUNS);
}

/** In the words of a document. */
export function describeInProse(type: Type): string {
  return inNouns(type, PROSE_NOUNS);
}
