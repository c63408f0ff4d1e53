import type { ParameterType } from '../../../model/specification.js';

/** What is known of a value before any call. Builders, options and wiring have no form in the step tree. */
export type Kind =
  | { readonly is: 'unknown' | 'boolean' | 'operand' | 'descriptor' | 'failure' | 'builder' | 'options' | 'wiring' }
  | { readonly is: 'number'; readonly whole: boolean }
  | { readonly is: 'string'; readonly values?: readonly string[] }
  | { readonly is: 'list'; readonly item: Kind };

export const UNKNOWN: Kind = { is: 'unknown' };
export const BOOLEAN: Kind = { is: 'boolean' };
export const NUMBER: Kind = { is: 'number', whole: false };
export const INTEGER: Kind = { is: 'number', whole: true };
export const STRING: Kind = { is: 'string' };
export const OPERAND: Kind = { is: 'operand' };
export const DESCRIPTOR: Kind = { is: 'descriptor' };
export const BUILDER: Kind = { is: 'builder' };
export const OPTIONS: Kind = { is: 'options' };
export const WIRING: Kind = { is: 'wiring' };
export const LIST: Kind = listOf(UNKNOWN);
export const SHAPE: Kind = listOf(INTEGER);

export function listOf(item: Kind): Kind {
  // Deeper lists are of no use to a shape, and a step that wraps a list in itself would grow the kind without end.
  return { is: 'list', item: item.is === 'list' && item.item.is === 'list' ? LIST : item };
}

export function itemOf(kind: Kind): Kind {
  return kind.is === 'list' ? kind.item : UNKNOWN;
}

export function isWhole(kind: Kind): boolean {
  return kind.is === 'number' && kind.whole;
}

export function isTensor({ is }: Kind): boolean {
  return is === 'operand' || is === 'descriptor';
}

export function hasForm({ is }: Kind): boolean {
  return is !== 'builder' && is !== 'options' && is !== 'wiring';
}

export function kindOfParameter(type: ParameterType, dataTypes: readonly string[]): Kind {
  if (type.kind === 'list') return listOf(kindOfParameter(type.item, dataTypes));
  if (type.kind === 'enum') return { is: 'string', values: type.values };
  if (type.kind === 'dataType') return { is: 'string', values: dataTypes };
  const simple = { tensor: OPERAND, uint: INTEGER, int: INTEGER, float: NUMBER, bool: BOOLEAN, string: STRING };
  return type.kind === 'union' ? UNKNOWN : simple[type.kind];
}

export function fits(actual: Kind, wanted: Kind): boolean {
  if (actual.is === 'unknown' || wanted.is === 'unknown') return true;
  return actual.is === 'list' && wanted.is === 'list' ? fits(actual.item, wanted.item) : actual.is === wanted.is;
}

/** The kind of a value that is either. */
export function join(a: Kind, b: Kind): Kind {
  if (a.is === 'failure' || b.is === 'failure') return a.is === 'failure' ? b : a;
  if (a.is === 'list' && b.is === 'list') return listOf(join(a.item, b.item));
  if (a.is === 'number' && b.is === 'number') return a.whole ? b : a;
  if (a.is === 'string' && b.is === 'string') return a.values === b.values ? a : STRING;
  return a.is === b.is ? a : UNKNOWN;
}

const NOUNS: Readonly<Record<Kind['is'], readonly [one: string, many: string]>> = {
  unknown: ['a value', 'values'],
  boolean: ['true or false', 'booleans'],
  operand: ['an operand', 'operands'],
  descriptor: ['a descriptor', 'descriptors'],
  failure: ['failure', 'failures'],
  builder: ['a builder', 'builders'],
  options: ['an options dictionary', 'options dictionaries'],
  wiring: ['a part of the graph', 'parts of the graph'],
  number: ['a number', 'numbers'],
  string: ['a data type or string', 'data types or strings'],
  list: ['a list', 'lists'],
};

export function describeKind(kind: Kind): string {
  const item = itemOf(kind);
  return item.is === 'unknown' ? NOUNS[kind.is][0] : `a list of ${NOUNS[item.is][1]}`;
}
