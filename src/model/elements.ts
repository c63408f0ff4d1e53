// Validates the elements that a call gives for a constant input.
import { compare, formatNumber, isInteger, isNum, multiply, type Num, toDouble } from '../base/number.js';
import { counted } from '../base/wording.js';
import { elementRange, formatOf } from './number-formats.js';
import type { Universe } from './specification.js';
import { type Dimension, formatValue, isList, type Tensor, type Value } from './value.js';

interface Problem {
  /** The message without its subject. The caller puts the input's name before it. */
  readonly text: string;
  /** The index of the offending element, if a single element is at fault. */
  readonly index?: number;
}

const MAX_SHOWN = 8;

function howToWrite(tensor: Tensor<Dimension>, count: Num): string {
  const shown = Array.from({ length: Math.min(toDouble(count), MAX_SHOWN) }, (_, index): Num | string => index + 1);
  const list = `[${shown.join(',')}${compare(count, MAX_SHOWN) > 0 ? ',…' : ''}]`;
  return `Write its ${compare(count, 1) === 0 ? 'element' : 'elements'} as a flat list: ${tensor}=${list}, or "value": ${list} in JSON`;
}

function elementProblem(element: Value<Dimension>, dataType: string, universe: Universe): string | undefined {
  const format = formatOf(dataType, universe.numberFormats);
  const isWhole = format?.kind === 'integer';
  const [min, max] = elementRange(format);
  const fits = isNum(element) && compare(element, min) >= 0 && compare(element, max) <= 0;
  if (fits && (!isWhole || isInteger(element))) return undefined;
  const ends = isWhole ? [min, max].map(formatNumber) : [format?.min ?? min, format?.max ?? max].map(toDouble);
  const found = typeof element === 'symbol' ? 'an element that is no number' : `the element ${formatValue(element)}`;
  return `has ${found}, which ${dataType} cannot hold. Write a ${isWhole ? 'whole ' : ''}number from ${ends.join(' to ')}`;
}

export function lackOfValue(tensor: Tensor): string {
  return `is a constant input, and has no value. ${howToWrite(tensor, tensor.shape.reduce<Num>(multiply, 1))}`;
}

/** Finds what is wrong with a constant input's elements. An element may be one of the call's dimension `names`. */
export function elementsProblem(tensor: Tensor<Dimension>, universe: Universe, names?: string[]): Problem | undefined {
  const { dataType, shape, value } = tensor;
  if (value === undefined) return undefined;
  if (!shape.every(isNum)) return { text: 'is a constant input. Write a number for each of its dimensions' };
  // An invalid shape is reported by the check of the shape, so it is not reported here.
  if (shape.some((size) => !isInteger(size) || compare(size, 0) < 0)) return undefined;
  const count = shape.reduce<Num>(multiply, 1);
  const failure = (text: string): Problem => ({ text: `${text}. ${howToWrite(tensor, count)}` });
  if (!isList(value) || value.some(isList)) return failure('has a value that is not a list of numbers');
  if (compare(count, value.length) !== 0)
    return failure(`is given ${counted(value.length, 'element')}, but its shape has ${formatNumber(count)}`);
  for (const [index, element] of value.entries()) {
    const text = !names?.includes(element as string) && elementProblem(element, dataType, universe);
    if (text) return { text, index };
  }
  return undefined;
}
