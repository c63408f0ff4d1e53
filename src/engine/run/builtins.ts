import type { Num } from '../../base/number.js';
import * as exact from '../../base/number.js';
import type { Span } from '../../base/source.js';
import type { BuiltinName } from '../../model/builtins.js';
import { elementsProblem } from '../../model/elements.js';
import { castNumber, formatOf, type NumberFormat } from '../../model/number-formats.js';
import type { Universe } from '../../model/specification.js';
import type { BinaryOperator } from '../../model/steps.js';
import { Between, formatValue, isList, previewValue, Tensor, type Value, valuesEqual } from '../../model/value.js';
import { fault, reject } from './halt.js';
import { asBoolean, asFinite, asInteger, asList, asNumber, asNumbers, asString } from './kinds.js';
import { checkListLength, checkMagnitude, describeValidDimension, isValidDimension } from './limits.js';

/** The readers have checked the number of arguments, so an implementation may assume that its own are present. */
export type Arguments = [Value, Value, ...Value[]];

interface Site {
  readonly span: Span;
  /** The step that contains the call of the built-in. */
  readonly step: Span;
  readonly universe: Universe;
}

function asDivisor(value: Value, span: Span): Num {
  return value === 0 ? fault(span, 'division by zero') : asFinite(value, span);
}

/** Reads a non-negative integer. One above 2^53 is clamped, which is harmless because no list is that long. */
function asCount(value: Value, span: Span): number {
  const count = asInteger(value, span);
  if (count.valueOf() < 0) fault(span, `the count ${exact.formatNumber(count)} is negative`);
  return typeof count === 'number' ? count : Number.MAX_SAFE_INTEGER;
}

function range(args: Arguments, { span }: Site): Value {
  const bounded = args.length > 1;
  const start = bounded ? asInteger(args[0], span) : 0;
  const count = bounded ? exact.subtract(asInteger(args[1], span), start) : args[0];
  const length = bounded && exact.compare(count as Num, 0) < 0 ? 0 : checkListLength(asCount(count, span), span);
  return Array.from({ length }, (_, index) => exact.add(start, index));
}

function extreme(args: Arguments, span: Span, sign: number): Num {
  const numbers = asNumbers(isList(args[0]) ? args[0] : args, span);
  if (numbers.length === 0) fault(span, `an empty list has no ${sign > 0 ? 'maximum' : 'minimum'}`);
  return numbers.reduce((best, next) => (exact.compare(next, best) * sign > 0 ? next : best));
}

function fold(list: Value, span: Span, combine: (a: Num, b: Num) => Num, start: Num): Num {
  const withItem = (total: Num, item: Value): Num => checkMagnitude(combine(total, asFinite(item, span)), span);
  return asList(list, span).reduce(withItem, start);
}

export const productOf = (list: Value, span: Span): Num => fold(list, span, exact.multiply, 1);
const quotient = (a: Value, b: Value, span: Span): Num => exact.divide(asFinite(a, span), asDivisor(b, span));

function knownFormat(dataType: Value, { span, universe }: Site): NumberFormat {
  const format = formatOf(asString(dataType, span), universe.numberFormats);
  return format ?? fault(span, `the range of the data type ${formatValue(dataType)} is not known`);
}

function between(args: Arguments, { span, universe: { limits } }: Site): Value {
  const [min, max] = asNumbers(args, span) as [Num, Num];
  const size = new Between(min, max);
  if (!isValidDimension(min, limits) || !isValidDimension(max, limits))
    fault(span, `an end of the range ${size} is not ${describeValidDimension(limits)}`);
  return exact.compare(min, max) > 0 ? fault(span, `the range ${size} is empty`) : size;
}

function tensor([type, shape, value]: Arguments, { span, step: origin, universe }: Site): Tensor {
  const dataType = asString(type, span);
  if (value !== undefined) {
    const constant = new Tensor(dataType, asNumbers(shape, span), { origin, value });
    const fits =
      exact.compare(constant.shape.reduce<Num>(exact.multiply, 1), asNumbers(value, span).length) === 0 &&
      !elementsProblem(constant, universe);
    return fits ? constant : fault(span, `the elements ${previewValue(value)} do not fit ${constant}`);
  }
  if (!isList(shape) || !shape.some((size) => size instanceof Between))
    return new Tensor(dataType, asNumbers(shape, span), { origin });
  const ends = (end: 'min' | 'max'): Num[] =>
    shape.map((size) => (size instanceof Between ? size[end] : asNumber(size, span)));
  return new Tensor(dataType, ends('min'), { origin, greatest: ends('max') });
}

type Shape = readonly Num[];

/** Bidirectional broadcasting: returns the common shape, aligned at the last axis, or undefined if there is none. */
export function broadcastShapes(shapes: readonly Shape[]): Shape | undefined {
  const result = new Array<Num>(Math.max(0, ...shapes.map(({ length }) => length))).fill(1);
  for (const shape of shapes) {
    for (const [index, dimension] of shape.entries()) {
      const at = result.length - shape.length + index;
      if (result[at] === 1) result[at] = dimension;
      else if (dimension !== 1 && !valuesEqual(dimension, result[at] as Num)) return undefined;
    }
  }
  return result;
}

/** Unidirectional broadcasting: only dimensions of `from` may stretch. */
export function broadcastsTo(from: Shape, to: Shape): boolean {
  const offset = to.length - from.length;
  return offset >= 0 && from.every((size, index) => size === 1 || valuesEqual(size, to[offset + index] as Num));
}

/** Blockwise broadcasting: the ranks are equal, and each dimension of `to` is a multiple of the one in `from`. */
export function blockBroadcastsTo(from: Shape, to: Shape): boolean {
  const divides = (block: Num, whole: Num): boolean => (block === 0 ? whole === 0 : exact.modulo(whole, block) === 0);
  return from.length === to.length && from.every((block, index) => divides(block, to[index] as Num));
}

function shapes(args: Arguments, span: Span): [Shape, Shape] {
  return args.map((shape): Shape => asList(shape, span).map((size) => asFinite(size, span))) as [Shape, Shape];
}

export const IMPLEMENTATIONS: Record<BuiltinName, (args: Arguments, site: Site) => Value> = {
  size: ([list], { span }) => asList(list, span).length,
  take: ([list, count], { span }) => asList(list, span).slice(0, asCount(count, span)),
  drop: ([list, count], { span }) => asList(list, span).slice(asCount(count, span)),
  slice: ([list, from, to], { span }) => asList(list, span).slice(asCount(from, span), asCount(to as Value, span)),
  repeat: ([item, count], { span }) => Array.from({ length: checkListLength(asCount(count, span), span) }, () => item),
  indexOf: ([list, item], { span }) => {
    const wanted = asNumber(item, span);
    return [...asNumbers(list, span), wanted].findIndex((each) => valuesEqual(each, wanted));
  },
  concat: (args, { span }) => {
    const length = args.reduce<number>((total, list) => total + asList(list, span).length, 0);
    checkListLength(length, span);
    return ([] as Value[]).concat(...args);
  },
  reverse: ([list], { span }) => [...asList(list, span)].reverse(),
  range,
  sum: ([list], { span }) => fold(list, span, exact.add, 0),
  product: ([list], { span }) => productOf(list, span),
  max: (args, { span }) => extreme(args, span, 1),
  min: (args, { span }) => extreme(args, span, -1),
  all: ([list], { span }) => asList(list, span).every((item) => asBoolean(item, span)),
  any: ([list], { span }) => asList(list, span).some((item) => asBoolean(item, span)),
  distinct: ([list], { span }) => {
    const items = asList(list, span);
    return new Set(items.map((item) => formatValue(item))).size === items.length;
  },
  isList: ([value]) => isList(value),
  floor: ([value], { span }) => exact.floor(asFinite(value, span)),
  ceil: ([value], { span }) => exact.ceil(asFinite(value, span)),
  floorDiv: ([a, b], { span }) => exact.floor(quotient(a, b, span)),
  ceilDiv: ([a, b], { span }) => exact.ceil(quotient(a, b, span)),
  validDimension: ([value], { span, universe }) => isValidDimension(asNumber(value, span), universe.limits),
  cast: ([value, type], site) => castNumber(asNumber(value, site.span), knownFormat(type, site)),
  largest: ([type], site) => knownFormat(type, site).max,
  between,
  tensor,
  broadcast: (args, { span }) =>
    broadcastShapes(shapes(args, span)) ??
    reject(span, `the shapes ${args.map((shape) => formatValue(shape)).join(' and ')} do not broadcast`),
  broadcastable: (args, { span }) => broadcastShapes(shapes(args, span)) !== undefined,
  broadcastsTo: (args, { span }) => broadcastsTo(...shapes(args, span)),
  blockBroadcastsTo: (args, { span }) => blockBroadcastsTo(...shapes(args, span)),
};

/** The binary operators that always evaluate both operands. */
export type StrictOperator = Exclude<BinaryOperator, 'and' | 'or'>;

const order = (a: Value, b: Value, span: Span): number => exact.compare(asNumber(a, span), asNumber(b, span));

export const OPERATORS: Record<StrictOperator, (a: Value, b: Value, span: Span) => Value> = {
  '+': (a, b, span) => checkMagnitude(exact.add(asFinite(a, span), asFinite(b, span)), span),
  '-': (a, b, span) => checkMagnitude(exact.subtract(asFinite(a, span), asFinite(b, span)), span),
  '*': (a, b, span) => checkMagnitude(exact.multiply(asFinite(a, span), asFinite(b, span)), span),
  '/': (a, b, span) => checkMagnitude(quotient(a, b, span), span),
  '%': (a, b, span) => checkMagnitude(exact.modulo(asFinite(a, span), asDivisor(b, span)), span),
  '==': valuesEqual,
  '!=': (a, b) => !valuesEqual(a, b),
  in: (a, b, span) => asList(b, span).some((item) => valuesEqual(a, item)),
  '<': (a, b, span) => order(a, b, span) < 0,
  '<=': (a, b, span) => order(a, b, span) <= 0,
  '>': (a, b, span) => order(a, b, span) > 0,
  '>=': (a, b, span) => order(a, b, span) >= 0,
};
