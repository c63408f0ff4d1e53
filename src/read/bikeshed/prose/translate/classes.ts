// Whether a value is of a class: "is an unsigned long", "is a floating point type".
import type { PhraseOf } from '../../../../english/phrases.js';
import * as types from '../../../../model/types.js';
import { test, translate } from './phrase.js';
import type { Scope, Typed } from './scope.js';
import * as tree from './tree.js';

const BITS = new Map([
  ['short', 16],
  ['long', 32],
]);

/** Of a union, it asks only which member the value is. Of a number, it asks whether the type can hold it. */
export function translateNumeric(scope: Scope, { operand, type: name, span }: PhraseOf<'numeric'>): Typed {
  const { expression, type } = translate(scope, operand);
  if (!['number', 'list', 'unknown', 'either'].includes(type.kind)) {
    return scope.giveUp(span, 'It asks whether something that is never a number is one.');
  }
  const scalar = tree.not(tree.builtin('isList', [expression], span));
  if (type.kind !== 'number' || !/integer|whole|long|short/.test(name)) return test(scalar);
  const unsigned = name.startsWith('unsigned');
  const count = 2 ** (BITS.get(name.replace('unsigned ', '')) ?? Infinity);
  const [min, end] = unsigned ? [0, count] : [-count / 2, count / 2];
  const parts = [
    !type.whole && tree.binary('==', tree.builtin('floor', [expression], span), expression, span),
    min > -Infinity && tree.binary('>=', expression, tree.literal(min, span), span),
    end < Infinity && tree.binary('<', expression, tree.literal(end, span), span),
  ].filter((part) => part !== false);
  return test(parts.length > 0 ? parts.reduce((left, right) => tree.binary('and', left, right, span)) : scalar);
}

const CLASSED_NAME = /float|^u?int|^bool|^string/;

export function translateDataTypes(scope: Scope, { names, span }: PhraseOf<'dataTypes'>): Typed {
  const { dataTypes } = scope.translation.library.input.api;
  const strange = dataTypes.find((name) => !CLASSED_NAME.test(name));
  if (strange)
    return scope.giveUp(span, `The name of the data type "${strange}" does not tell its class. List the types.`);
  const items = dataTypes.filter((name) => names.test(name)).map((name) => tree.literal(name, span));
  return { expression: { kind: 'list', items, span }, type: types.listOf(types.TEXT) };
}
