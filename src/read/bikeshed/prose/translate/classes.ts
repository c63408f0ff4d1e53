// Translates tests of a value's class, such as "is an unsigned long", "is a valid dimension" or "is failure".

import type { Phrase, PhraseOf } from '../../../../english/phrases.js';
import { DEFAULT_TENSOR_LIMITS } from '../../../../model/specification.js';
import type { Expression } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { rangeOf } from '../ranges.js';
import { asBoolean, type Typed } from '../resolve/typed.js';
import type { Scope } from './scope.js';
import * as tree from './tree.js';

const BITS: Readonly<Record<string, number>> = { short: 16, long: 32 };

/**
 * For a union of a number and a list, the test asks which of the two the value is. For a number, it asks whether the
 * type can hold it.
 */
export function translateNumeric(scope: Scope, { operand, type: name, span }: PhraseOf<'numeric'>): Typed {
  const { expression, type } = scope.translate(operand);
  const reason = 'It asks whether something that is never a number is one. Test its items or its shape.';
  if (!['number', 'list', 'unknown', 'either'].includes(type.kind)) return scope.giveUp(span, reason);
  const scalar = tree.not(tree.builtin('isList', [expression], span));
  if (type.kind !== 'number' || !/integer|whole|long|short/.test(name)) return asBoolean(scalar);
  const unsigned = name.startsWith('unsigned');
  const count = 2 ** (BITS[name.replace('unsigned ', '')] ?? Infinity);
  const [min, end] = unsigned ? [0, count] : [-count / 2, count / 2];
  const parts = [
    !type.whole && tree.binary('==', tree.builtin('floor', [expression], span), expression, span),
    min > -Infinity && tree.binary('>=', expression, tree.literal(min, span), span),
    end < Infinity && tree.binary('<', expression, tree.literal(end, span), span),
  ].filter((part) => part !== false);
  return asBoolean(parts.length > 0 ? parts.reduce((left, right) => tree.binary('and', left, right, span)) : scalar);
}

/** Translates a test against a range that the document defines. With no `term`, that is "valid dimension". */
export function translateInstance(scope: Scope, { term, value, span }: PhraseOf<'instance'>): Typed {
  const { library } = scope;
  const subject = scope.translate(value);
  const number = scope.coerce(subject, types.NUMBER).expression;
  const definition = term === undefined ? library.definitionOfWord('<dimension>') : library.terms.get(term);
  const usual = asBoolean(tree.builtin('validDimension', [number], span));
  if (!definition) return usual;
  const range = rangeOf(library, definition);
  if (!range) return scope.giveUpOn(definition, span);
  const { min, max } = range;
  const { minDimension, maxDimension } = DEFAULT_TENSOR_LIMITS;
  // With the default limits the built-in is the same test, and the provers have rules for it.
  if (term === undefined && min === minDimension && max === maxDimension) return usual;
  const parts: Expression[] = [];
  if (min > -Infinity) parts.push(tree.binary('>=', number, tree.literal(min, span), span));
  if (max < Infinity) parts.push(tree.binary('<=', number, tree.literal(max, span), span));
  if (!types.isWhole(subject.type)) parts.push(tree.binary('==', tree.builtin('floor', [number], span), number, span));
  return asBoolean(parts.reduce((left, right) => tree.binary('and', left, right, span), tree.literal(true, span)));
}

export function translateFailed(scope: Scope, { operand, span }: PhraseOf<'failed'>): Typed {
  const isPronoun = operand.kind === 'it' || operand.kind === 'this';
  const subject: Phrase = isPronoun && scope.pronouns.result ? { kind: 'that', span: operand.span } : operand;
  if (subject !== operand) scope.resolution.record(operand, subject);
  const value = scope.translate(subject);
  if (value.type.kind === 'bool' && !value.failures?.length) {
    scope.recordTypeError({ kind: 'booleanAsFailure', tested: operand.span, span });
    return asBoolean(tree.not(value.expression));
  }
  const { expression } = value;
  const checked = expression.kind === 'name' ? scope.variables.byName.get(expression.name) : undefined;
  if (checked) checked.value = { ...checked.value, failures: undefined };
  return asBoolean(tree.failed(expression, span));
}

/** Translates "x is one of its allowed data types" by the operator's own table, even if it links to another. */
export function translateAllowed(scope: Scope, { column, value, owner, link, span }: PhraseOf<'allowed'>): Typed {
  if (link) scope.record({ kind: 'tableLink', id: link.target ?? '', span: link.span });
  const subject = scope.translate(value);
  const output = scope.operator.table?.outputs[0]?.name ?? 'output';
  const row = owner === 'output' ? output : (owner ? scope.translate(owner) : subject).row;
  const expression = scope.coerce(subject, column === 'types' ? types.TEXT : types.NUMBER).expression;
  if (row === undefined) return scope.giveUp(span, 'It is not clear which row of the table is meant.', span);
  return asBoolean({ kind: 'allows', row, column, value: expression, span });
}
