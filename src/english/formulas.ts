// Builds the meaning of wordings about numbers and lists from the built-in functions, for the grammar's actions.

import type { BuiltinName } from '../model/builtins.js';
import type { BinaryOperator } from '../model/steps.js';
import type { Doubt } from './doubts.js';
import type { Phrase, PhraseOf, Property } from './phrases.js';
import { joined } from './tokens.js';

type Mapping = (item: Phrase) => Phrase;

/** A literal exponent up to this is expanded into multiplications. A larger one becomes a product over a list. */
const MAX_EXPONENT = 64;

function number(value: number, { span }: Phrase): Phrase {
  return { kind: 'literal', value, span };
}

function call(name: BuiltinName, first: Phrase, ...others: Phrase[]): Phrase {
  return { kind: 'apply', name, args: [first, ...others], span: first.span };
}

export function binary(operator: BinaryOperator, left: Phrase, right: Phrase): Phrase {
  const [first, last] = left.span.start <= right.span.start ? [left, right] : [right, left];
  return { kind: 'binary', operator, left, right, span: joined(first.span, last.span) };
}

export function not(operand: Phrase): Phrase {
  return { kind: 'not', operand, span: operand.span };
}

export function doubted<Node>(node: Node, doubt: Doubt | undefined | false): Node {
  return doubt ? { ...node, doubt } : node;
}

export function chain(operator: BinaryOperator, phrases: readonly Phrase[]): Phrase {
  return phrases.reduce((left, right) => binary(operator, left, right));
}

export function choose(test: Phrase, ifTrue: Phrase, ifFalse: Phrase): Phrase {
  return { kind: 'conditional', test, ifTrue, ifFalse, implied: true, span: ifTrue.span };
}

/** Builds a phrase that the prose reader takes as `ifSo` if `on` has one of the `types`, and otherwise as `ifNot`. */
export function depending(on: Phrase, types: PhraseOf<'depending'>['types'], ifSo: Phrase, ifNot: Phrase): Phrase {
  return { kind: 'depending', on, types, ifSo, ifNot, span: ifSo.span };
}

/** Builds "x's NAME". The name `axes` means the number of dimensions. */
export function propertyOf(of: Phrase, name: Property | 'axes'): Phrase {
  if (name === 'axes') return propertyOf(propertyOf(of, 'dimensions'), 'size');
  // "The size of dimension i" means the same as "dimension i".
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

/** The item at a fixed index. A negative `place` counts from the end, so -1 is the last item. */
export function nth(list: Phrase, place: number): Phrase {
  return itemAt(list, place < 0 ? plus(sizeOf(list), place) : number(place, list));
}

/** Builds "the NOUN of x". If the noun is "dimensions", x may be an operand, and the items of its shape are meant. */
export function itemsIn(list: Phrase, noun: string): Phrase {
  return { ...(noun.startsWith('dimension') ? propertyOf(list, 'dimensions') : list), asItems: true };
}

export function indicesOf(list: Phrase): Phrase {
  return call('range', number(0, list), sizeOf(list));
}

export function isRange(list: Phrase): list is PhraseOf<'apply'> {
  return list.kind === 'apply' && list.name === 'range';
}

/**
 * Builds a comprehension. Its variable ends in an apostrophe, so that it can't clash with a document's. A nested
 * comprehension that reads an outer variable needs a different `name`.
 */
function over(name: string, list: Phrase, item: Mapping, keeps?: Mapping): Phrase {
  const variable = { kind: 'variable', name: `${name}'`, span: list.span } as const;
  return { kind: 'comprehension', variable, list, item: item(variable), filter: keeps?.(variable), span: list.span };
}

const itself: Mapping = (item) => item;

export function filtered(list: Phrase, keeps: Mapping): Phrase {
  return over('kept', list, itself, keeps);
}

export function picked(list: Phrase, indices: Phrase, keeps?: Mapping): Phrase {
  return over('place', indices, (index) => itemAt(list, index), keeps);
}

export function replacing(matches: Mapping, by: Phrase): Mapping {
  return (list) => over('place', indicesOf(list), (at) => choose(matches(itemAt(list, at)), by, itemAt(list, at)));
}

export function indicesWhere(list: Phrase, matches: Mapping): Phrase {
  return over('place', indicesOf(list), itself, (index) => matches(itemAt(list, index)));
}

export function repeated(value: Phrase, count: Phrase): Phrase {
  return over('turn', call('range', number(0, count), count), () => value);
}

export function listOf(...items: [Phrase, ...Phrase[]]): Phrase {
  return { kind: 'list', items, span: items[0].span };
}

/** Builds the list to append or insert. "The items of x" adds each item of x, and any other value adds one item. */
export function spread(values: readonly [Phrase, ...Phrase[]]): Phrase {
  if (!values.some(({ asItems }) => asItems)) return listOf(...values);
  const [first, ...others] = values.map((value) => (value.asItems ? value : listOf(value))) as [Phrase, ...Phrase[]];
  return others.length > 0 ? call('concat', first, ...others) : first;
}

/** Concatenates the parts, as in "a followed by b". A part that is not a list counts as a list of one item. */
export function concatenated(parts: readonly Phrase[]): Phrase {
  const lists = parts.map((part) => depending(part, ['list', 'either', 'unknown'], part, listOf(part)));
  return call('concat', ...(lists as [Phrase, ...Phrase[]]));
}

/** The items from index `from` up to, but not including, index `to`. Null means the start or the end of the list. */
export function slice(list: Phrase, from: Phrase | null, to: Phrase | null): Phrase {
  const head = to ? call('take', list, to) : list;
  return from ? call('drop', head, from) : head;
}

/** Gives the change that keeps the first or last `count` items of a list, or with `removed`, all the others. */
export function atEnd(end: 'first' | 'last', count: Phrase, removed = false): Mapping {
  const cut: Mapping = (list) => call('max', binary('-', sizeOf(list), count), number(0, list));
  return (list) => call((end === 'first') === removed ? 'drop' : 'take', list, end === 'first' ? count : cut(list));
}

/** Gives `result` if the index is in range. Otherwise it reads the item at that index, to cause an index fault. */
function within(list: Phrase, index: Phrase, operator: '<' | '<=', result: Phrase): Phrase {
  return choose(binary(operator, index, sizeOf(list)), result, listOf(itemAt(list, index)));
}

/** Like `toSpliced`, it removes no item or one at the index `at`, and puts `value` there if that is given. */
export function spliced(list: Phrase, at: Phrase, removed: 0 | 1, value?: Phrase): Phrase {
  const rest = slice(list, removed ? plus(at, 1) : at, null);
  const whole = call('concat', slice(list, null, at), ...(value ? [spread([value])] : []), rest);
  return within(list, at, removed ? '<' : '<=', whole);
}

/** The WHATWG Infra standard's slice. Unlike `slice`, it faults if `from` is past `to`, or `to` is past the end. */
export function strictSlice(list: Phrase, from: Phrase | null, to: Phrase | null): Phrase {
  const head = to ? within(list, to, '<=', slice(list, null, to)) : list;
  return from ? within(head, from, '<=', slice(head, from, null)) : head;
}

/** Sorts without a loop. The item at index k is the smallest x for which more than k items are at most x. */
export function sorted(list: Phrase, descending: boolean): Phrase {
  const [zero, one] = [number(0, list), number(1, list)];
  const tally = (item: Phrase): Phrase => over('rival', list, (rival) => choose(binary('<=', rival, item), one, zero));
  const candidates = (place: Phrase): Phrase =>
    over('candidate', list, (item) => choose(binary('>', call('sum', tally(item)), place), item, call('max', list)));
  const ascending = isRange(list) ? list : over('place', indicesOf(list), (place) => call('min', candidates(place)));
  return descending ? call('reverse', ascending) : ascending;
}

export function isOrdered(list: Phrase, operator: BinaryOperator): Phrase {
  const follows: Mapping = (index) => binary(operator, itemAt(list, plus(index, -1)), itemAt(list, index));
  return call('all', over('place', call('range', number(1, list), sizeOf(list)), follows));
}

export function isPermutation(list: Phrase, of: Phrase): Phrase {
  if (!isRange(of)) return binary('==', sorted(list, false), sorted(of, false));
  const known = over('kept', list, (item) => binary('in', item, of));
  return chain('and', [binary('==', sizeOf(list), sizeOf(of)), call('distinct', list), call('all', known)]);
}

export function clamped(value: Phrase, low: Phrase, high: Phrase): Phrase {
  return call('min', call('max', value, low), high);
}

export function absolute(value: Phrase): Phrase {
  return call('max', value, binary('-', number(0, value), value));
}

export function rounded(value: Phrase, way: 'floor' | 'ceil' | 'truncate'): Phrase {
  if (way !== 'truncate') return call(way, value);
  return choose(binary('<', value, number(0, value)), call('ceil', value), call('floor', value));
}

/**
 * Builds `base` to the power `exponent`. A fractional literal exponent gives an inexact value. A computed one faults if
 * it is fractional, because it is used as a count.
 */
export function power(base: Phrase, exponent: Phrase): Phrase {
  const fixed = exponent.kind === 'literal' ? exponent.value : undefined;
  if (fixed !== undefined && !Number.isInteger(fixed)) return { kind: 'inexact', operand: base, span: base.span };
  if (typeof fixed === 'number' && fixed > 0 && fixed <= MAX_EXPONENT) return chain('*', Array(fixed).fill(base));
  const product = call('product', repeated(base, absolute(exponent)));
  return choose(binary('<', exponent, number(0, base)), binary('/', number(1, base), product), product);
}

function hasQuotient(value: Phrase): boolean {
  return value.kind === 'binary' && (value.operator === '/' || hasQuotient(value.left) || hasQuotient(value.right));
}

/**
 * Rounds the whole of `value`. It marks "a - b / c, rounded down" as ambiguous, because rounding only the last term
 * would give a different number.
 */
export function roundedWhole(value: Phrase, way: Parameters<typeof rounded>[1]): Phrase {
  const result = rounded(value, way);
  if (value.kind !== 'binary' || value.bracketed || !'+-'.includes(value.operator)) return result;
  const differs = hasQuotient(value.right) && (value.operator === '-' || hasQuotient(value.left));
  return differs ? doubted({ ...result, span: value.span }, 'rounding') : result;
}

/** Resolves "that of y". In "x's rank equals that of y", `part` is "x's rank", and the result is "y's rank". */
export function samePart(part: Phrase, other: Phrase): Phrase {
  if (part.kind !== 'property' && part.kind !== 'index') {
    return { kind: 'vague', reason: 'It is not clear what “that of” refers to.', span: other.span };
  }
  const nested = part.of.kind === 'property' || part.of.kind === 'index';
  return { ...part, of: nested ? samePart(part.of, other) : other, span: other.span };
}
