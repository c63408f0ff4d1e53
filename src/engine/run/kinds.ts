// Checks that a value is of the kind that a step needs.
import { isFiniteNum, isInteger, isNum, type Num } from '../../base/number.js';
import type { Span } from '../../base/source.js';
import { isList, previewValue, Tensor, type Value } from '../../model/value.js';
import { fault } from './halt.js';

/** Makes a function that returns a value of the expected kind, and faults on any other. */
function expecting<Kind extends Value>(expected: string, fits: (value: Value) => boolean) {
  return (value: Value, span: Span): Kind =>
    fits(value) ? (value as Kind) : fault(span, `expected ${expected}, but the value is ${previewValue(value)}`);
}

export const asNumber = expecting<Num>('a number', isNum);
export const asFinite = expecting<Num>('a finite number', (value) => isNum(value) && isFiniteNum(value));
export const asInteger = expecting<Num>('a whole number', (value) => isNum(value) && isInteger(value));
export const asBoolean = expecting<boolean>('true or false', (value) => typeof value === 'boolean');
export const asString = expecting<string>('a data type', (value) => typeof value === 'string');
export const asList = expecting<readonly Value[]>('a list', isList);
export const asNumbers = expecting<readonly Num[]>('a list of numbers', (value) => isList(value) && value.every(isNum));
export const asTensor = expecting<Tensor>('a tensor', (value) => value instanceof Tensor);
