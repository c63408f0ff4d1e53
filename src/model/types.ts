import { inWords } from '../base/wording.js';
import type { ParameterType } from './specification.js';

/** `unknown` fits everywhere: it is what a mistake gives, so that nothing follows from one. */
export type Type =
  | { readonly kind: 'number' | 'bool' | 'tensor' | 'unknown' }
  /** A data type, an enum value or a string. `values` are all that it can be, where that is known. */
  | { readonly kind: 'text'; readonly values?: readonly string[] }
  | { readonly kind: 'list'; readonly item: Type }
  /** Fits where either side does. The prover finds a use of the wrong side. */
  | { readonly kind: 'either'; readonly single: Type; readonly item: Type };

export const NUMBER: Type = { kind: 'number' };
export const BOOL: Type = { kind: 'bool' };
export const TENSOR: Type = { kind: 'tensor' };
export const TEXT: Type = { kind: 'text' };
export const UNKNOWN: Type = { kind: 'unknown' };
export const listOf = (item: Type): Type => ({ kind: 'list', item });
export const NUMBERS: Type = listOf(NUMBER);
export const ANY_LIST: Type = listOf(UNKNOWN);

export function typeOfParameter(type: ParameterType, dataTypes: readonly string[]): Type {
  switch (type.kind) {
    case 'tensor':
      return TENSOR;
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
    default:
      return NUMBER;
  }
}

export function itemOf(type: Type): Type {
  return 'item' in type ? type.item : UNKNOWN;
}

export function listDepth(type: Type): number {
  return 'item' in type ? 1 + listDepth(type.item) : 0;
}

export function fits(found: Type, wanted: Type): boolean {
  if (found.kind === 'unknown' || wanted.kind === 'unknown') return true;
  if (found.kind === 'either') return fits(found.single, wanted) || fits(listOf(found.item), wanted);
  if (wanted.kind === 'either') return fits(wanted, found);
  return found.kind === wanted.kind && (found.kind !== 'list' || fits(found.item, itemOf(wanted)));
}

/** The type of a value that is one of two which fit each other. */
export function join(a: Type, b: Type): Type {
  if (a.kind === 'unknown' || b.kind === 'either') return b;
  if (a.kind === 'list' && b.kind === 'list') return listOf(join(a.item, b.item));
  if (a.kind !== 'text' || b.kind !== 'text') return a;
  return a.values && b.values ? { kind: 'text', values: [...new Set([...a.values, ...b.values])] } : TEXT;
}

/** Forgets which values a text can take. A shared function may serve operators with different enums. */
export function widen(type: Type): Type {
  if (type.kind === 'either') return { kind: 'either', single: widen(type.single), item: widen(type.item) };
  if (type.kind === 'list') return listOf(widen(type.item));
  return type.kind === 'text' ? TEXT : type;
}

const NOUNS = {
  number: ['a number', 'numbers'],
  bool: ['a boolean', 'booleans'],
  tensor: ['a tensor', 'tensors'],
  text: ['a data type or text', 'data types or texts'],
  unknown: ['a value', 'values'],
} as const;

export function describe(type: Type, plural = false): string {
  if (type.kind === 'either')
    return inWords([describe(type.single, plural), describe(listOf(type.item), plural)], 'or');
  if (type.kind !== 'list') return NOUNS[type.kind][plural ? 1 : 0];
  const list = plural ? 'lists' : 'a list';
  return type.item.kind === 'unknown' ? list : `${list} of ${describe(type.item, true)}`;
}
