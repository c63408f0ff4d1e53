// What words for numbers and lists mean, in terms of the built-in functions. The grammar's actions call these.

import type { BuiltinName } from '../model/builtins.js';
import type { BinaryOperator } from '../model/steps.js';
import { binary, chain, doubted } from './clauses.js';
import type { Phrase, PhraseOf, Property } from './phrases.js';

type Mapping = (item: Phrase) => Phrase;

/** Larger powers are left to the engine. */
const MAX_EXPONENT = 64;

function number(value: number, { span }: Phrase): Phrase {
  return { kind: 'literal', value, span };
}

function call(name: BuiltinName, first: Phrase, ...others: Phrase[]): Phrase {
  return { kind: 'apply', name, args: [first, ...others], span: first.span };
}

export function choose(test: Phrase, ifTrue: Phrase, ifFalse: Phrase): Phrase {
  return { kind: 'conditional', test, ifTrue, ifFalse, span: ifTrue.span };
}

/** One meaning where `on` is of one of the types, and another where it is not. */
export function depending(on: Phrase, types: PhraseOf<'depending'>['types'], ifSo: Phrase, ifNot: Phrase): Phrase {
  return { kind: 'depending', on, types, ifSo, ifNot, span: ifSo.span };
}

/** `axes` is the number of dimensions. */
export function propertyOf(of: Phrase, name: Property | 'axes'): Phrase {
  if (name === 'axes') return propertyOf(propertyOf(of, 'dimensions'), 'size');
  // The size of a dimension is that dimension.
  if (name === 'size' && of.kind === 'index' && isDimensions(of.of)) return of;
  return { kind: 'property', of: name === 'items' ? { ...of, asItems: false } : of, name, span: of.span };
}

export function isDimensions(list: Phrase): boolean {
  return list.kind === 'property' && list.name === 'dimensions';
}

export function sizeOf(list: Phrase): Phrase {
  return propertyOf(list, 'size');
}

export function plus(value: Phrase, amount: number): Phrase {
  return binary(amount < 0 ? '-' : '+', value, number(Math.abs(amount), value));
}

export function itemAt(of: Phrase, index: Phrase): Phrase {
  return { kind: 'index', of, index, span: of.span };
}

/** A negative place counts from the end. */
export function nth(list: Phrase, place: number): Phrase {
  return itemAt(list, place < 0 ? plus(sizeOf(list), place) : number(place, list));
}

/** The dimensions of an operand are the items of its shape. */
export function itemsIn(list: Phrase, noun: string): Phrase {
  return { ...(noun.startsWith('dimension') ? propertyOf(list, 'dimensions') : list), asItems: true };
}

export function indicesOf(list: Phrase): Phrase {
  return call('range', number(0, list), sizeOf(list));
}

export function isRange(list: Phrase): list is PhraseOf<'apply'> {
  return list.kind === 'apply' && list.name === 'range';
}

/** No step can spell the variable. Formulas that hold one another's variables must give them different names. */
function over(name: string, list: Phrase, item: Mapping, keeps?: Mapping): Phrase {
  const variable = { kind: 'variable', name: `${name}'`, span: list.span } as const;
  return { kind: 'comprehension', variable, list, item: item(variable), filter: keeps?.(variable), span: list.span };
}

export function filtered(list: Phrase, keeps: Mapping): Phrase {
  return over('kept', list, (item) => item, keeps);
}

export function filteredByIndex(list: Phrase, keeps: Mapping): Phrase {
  return over('place', indicesOf(list), (index) => itemAt(list, index), keeps);
}

export function picked(list: Phrase, indices: Phrase): Phrase {
  return over('place', indices, (index) => itemAt(list, index));
}

export function replaced(list: Phrase, matches: (item: Phrase, index: Phrase) => Phrase, by: Phrase): Phrase {
  return over('place', indicesOf(list), (index) =>
    choose(matches(itemAt(list, index), index), by, itemAt(list, index)),
  );
}

export function indicesWhere(list: Phrase, matches: Mapping): Phrase {
  return over(
    'place',
    indicesOf(list),
    (index) => index,
    (index) => matches(itemAt(list, index)),
  );
}

export function repeated(value: Phrase, count: Phrase): Phrase {
  return over('turn', call('range', number(0, count), count), () => value);
}

export function listOf(...items: [Phrase, ...Phrase[]]): Phrase {
  return { kind: 'list', items, span: items[0].span };
}

/** What is added to a list: "the items of x" one by one, and any other value whole. */
export function spread(values: readonly [Phrase, ...Phrase[]]): Phrase {
  if (!values.some(({ asItems }) => asItems)) return listOf(...values);
  const [first, ...others] = values.map((value) => (value.asItems ? value : listOf(value))) as [Phrase, ...Phrase[]];
  return others.length > 0 ? call('concat', first, ...others) : first;
}

/** Lists and single values, one after another. */
export function strung(parts: readonly Phrase[]): Phrase {
  const lists = parts.map((part) => depending(part, ['list', 'either', 'unknown'], part, listOf(part)));
  return call('concat', ...(lists as [Phrase, ...Phrase[]]));
}

/** From `from` up to, but without, `to`. */
export function slice(list: Phrase, from: Phrase | null, to: Phrase | null): Phrase {
  const head = to ? call('take', list, to) : list;
  return from ? call('drop', head, from) : head;
}

/** The index at which the last `count` items begin. */
export function beforeLast(list: Phrase, count: Phrase): Phrase {
  return call('max', binary('-', sizeOf(list), count), number(0, list));
}

/** The result where the index is in range. Otherwise the item at that index is read, which is the fault to report. */
function within(list: Phrase, index: Phrase, operator: '<' | '<=', result: Phrase): Phrase {
  return choose(binary(operator, index, sizeOf(list)), result, listOf(itemAt(list, index)));
}

export function without(list: Phrase, at: Phrase): Phrase {
  return within(list, at, '<', call('concat', slice(list, null, at), slice(list, plus(at, 1), null)));
}

export function inserted(list: Phrase, at: Phrase, value: Phrase): Phrase {
  return within(list, at, '<=', call('concat', slice(list, null, at), spread([value]), slice(list, at, null)));
}

export function replacedAt(list: Phrase, at: Phrase, value: Phrase): Phrase {
  return within(list, at, '<', call('concat', slice(list, null, at), spread([value]), slice(list, plus(at, 1), null)));
}

/** Infra's slice, which asserts that `from` is not past `to`, nor `to` past the end. */
export function strictSlice(list: Phrase, from: Phrase | null, to: Phrase | null): Phrase {
  const head = to ? within(list, to, '<=', slice(list, null, to)) : list;
  return from ? within(head, from, '<=', slice(head, from, null)) : head;
}

/** Item k of the result is the least item that more than k items do not exceed. */
export function sorted(list: Phrase, descending: boolean): Phrase {
  const placeOf: Mapping = (item) =>
    call(
      'sum',
      over('rival', list, (rival) => choose(binary('<=', rival, item), number(1, list), number(0, list))),
    );
  const itemFor: Mapping = (place) =>
    call(
      'min',
      over('candidate', list, (item) => choose(binary('>', placeOf(item), place), item, call('max', list))),
    );
  const ascending = isRange(list) ? list : over('place', indicesOf(list), itemFor);
  return descending ? call('reverse', ascending) : ascending;
}

export function isOrdered(list: Phrase, operator: BinaryOperator): Phrase {
  const pairs = call('range', number(1, list), sizeOf(list));
  return call(
    'all',
    over('place', pairs, (index) => binary(operator, itemAt(list, plus(index, -1)), itemAt(list, index))),
  );
}

export function isPermutation(list: Phrase, of: Phrase): Phrase {
  if (!isRange(of)) return binary('==', sorted(list, false), sorted(of, false));
  const known = over('kept', list, (item) => binary('in', item, of));
  return chain('and', [binary('==', sizeOf(list), sizeOf(of)), call('distinct', list), call('all', known)]);
}

export function absolute(value: Phrase): Phrase {
  return call('max', value, binary('-', number(0, value), value));
}

export function clamped(value: Phrase, low: Phrase, high: Phrase): Phrase {
  return call('min', call('max', value, low), high);
}

export function rounded(value: Phrase, way: 'floor' | 'ceil' | 'truncate'): Phrase {
  if (way !== 'truncate') return call(way, value);
  return choose(binary('<', value, number(0, value)), call('ceil', value), call('floor', value));
}

/** A fractional power that is not a literal is a fault, as a range that ends at one is. */
export function power(base: Phrase, exponent: Phrase): Phrase {
  const fixed = exponent.kind === 'literal' ? exponent.value : undefined;
  if (fixed !== undefined && !Number.isInteger(fixed)) return { kind: 'inexact', operands: [base], span: base.span };
  if (typeof fixed === 'number' && fixed > 0 && fixed <= MAX_EXPONENT) return chain('*', Array(fixed).fill(base));
  const product = call('product', repeated(base, absolute(exponent)));
  return choose(binary('<', exponent, number(0, base)), binary('/', number(1, base), product), product);
}

function hasQuotient(value: Phrase): boolean {
  if (value.kind !== 'binary') return false;
  return value.operator === '/' || hasQuotient(value.left) || hasQuotient(value.right);
}

/** Rounding the last term of a sum gives another number than rounding all of it. */
export function roundedWhole(value: Phrase, way: Parameters<typeof rounded>[1]): Phrase {
  const result = rounded(value, way);
  if (value.kind !== 'binary' || value.bracketed || !'+-'.includes(value.operator)) return result;
  const differs = hasQuotient(value.right) && (value.operator === '-' || hasQuotient(value.left));
  return differs ? doubted({ ...result, span: value.span }, 'rounding') : result;
}

/** "That of y": the same part of another value. */
export function samePart(part: Phrase, other: Phrase): Phrase {
  if (part.kind !== 'property' && part.kind !== 'index') {
    return { kind: 'vague', reason: 'It is not clear what “that of” refers to.', span: other.span };
  }
  const nested = part.of.kind === 'property' || part.of.kind === 'index';
  return { ...part, of: nested ? samePart(part.of, other) : other, span: other.span };
}
