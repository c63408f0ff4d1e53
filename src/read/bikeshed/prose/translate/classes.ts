// Translates tests of whether a value is in a class, such as "is an unsigned long" or "is a valid dimension".

import type { PhraseOf } from '../../../../english/phrases.js';
import { DEFAULT_TENSOR_LIMITS } from '../../../../model/specification.js';
import type { Expression } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { rangeOf } from '../ranges.js';
import { asBoolean, type Typed } from '../resolve/typed.js';
import type { Scope } from './scope.js';
import * as tree from './tree.js';

const BITS = new Map([
  ['short', 16],
  ['long', 32],
]);

/**
 * For a union of a number and a list, the test asks which of the two the value is. For a number, it asks whether the
 * type can hold it.
 */
export function translateNumeric(scope: Scope, { operand, type: name, span }: PhraseOf<'numeric'>): Typed {
  const { expression, type } = scope.translate(operand);
  if (!['number', 'list', 'unknown', 'either'].includes(type.kind)) {
    return scope.reporter.giveUp(span, 'It asks whether something that is never a number is one.');
  }
  const scalar = tree.not(tree.builtin('isList', [expression], span));
  if (type.kind !== 'number' || !/integer|whole|long|short/.test(name)) return asBoolean(scalar);
  const unsigned = name.startsWith('unsigned');
  const count = 2 ** (BITS.get(name.replace('unsigned ', '')) ?? Infinity);
  const [min, end] = unsigned ? [0, count] : [-count / 2, count / 2];
  const parts = [
    !type.whole && tree.binary('==', tree.builtin('floor', [expression], span), expression, span),
    min > -Infinity && tree.binary('>=', expression, tree.literal(min, span), span),
    end < Infinity && tree.binary('<', expression, tree.literal(end, span), span),
  ].filter((part) => part !== false);
  return asBoolean(parts.length > 0 ? parts.reduce((left, right) => tree.binary('and', left, right, span)) : scalar);
}

const CLASSED_NAME = /float|^u?int|^bool|^string/;

export function translateDataTypes(scope: Scope, { names, span }: PhraseOf<'dataTypes'>): Typed {
  const { dataTypes } = scope.library.input.api;
  const strange = dataTypes.find((name) => !CLASSED_NAME.test(name));
  const reason = `The name of the data type "${strange}" does not tell its class. List the types.`;
  if (strange) return scope.reporter.giveUp(span, reason);
  const items = dataTypes.filter((name) => names.test(name)).map((name) => tree.literal(name, span));
  return { expression: { kind: 'list', items, span }, type: types.listOf(types.TEXT) };
}

/** Translates a test against a range that the document defines. With no `term`, that is "valid dimension". */
export function translateInstance(scope: Scope, { term, value, span }: PhraseOf<'instance'>): Typed {
  const { library } = scope;
  const subject = scope.translate(value);
  const number = scope.coerce(subject, types.NUMBER).expression;
  const definition = term === undefined ? library.definitionOfWord('<dimension>') : library.definitionOf(term);
  if (!definition) return asBoolean(tree.builtin('validDimension', [number], span));
  const range = rangeOf(library, definition);
  if (!range) return scope.reporter.giveUpOn(definition, span);
  const { min, max } = range;
  const { minDimension, maxDimension } = DEFAULT_TENSOR_LIMITS;
  // With the default limits the built-in is the same test, and the provers have rules for it.
  if (term === undefined && min === minDimension && max === maxDimension) {
    return asBoolean(tree.builtin('validDimension', [number], span));
  }
  const parts: Expression[] = [];
  if (min > -Infinity) parts.push(tree.binary('>=', number, tree.literal(min, span), span));
  if (max < Infinity) parts.push(tree.binary('<=', number, tree.literal(max, span), span));
  if (!types.isWhole(subject.type)) parts.push(tree.binary('==', tree.builtin('floor', [number], span), number, span));
  return asBoolean(parts.reduce((left, right) => tree.binary('and', left, right, span), tree.literal(true, span)));
}
