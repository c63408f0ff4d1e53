// Translates arithmetic, functions, quantifiers, and tests such as comparisons and "is a valid dimension".

import type { Span } from '../../../../base/source.js';
import type { Phrase, PhraseOf } from '../../../../english/phrases.js';
import { type Expect, impossibleText, typeOfBuiltin, typeOfOperator } from '../../../../model/check-types.js';
import { DEFAULT_TENSOR_LIMITS } from '../../../../model/specification.js';
import type { Expression } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { rangeOf } from '../ranges.js';
import { withValue } from '../resolve/context.js';
import { asBoolean, placeholder, type Typed } from '../resolve/typed.js';
import { callRoutine } from './routine.js';
import { asShape, type Scope } from './scope.js';
import * as tree from './tree.js';

/** Records a type error for each choice that is a string outside the value's enum, as the two are never equal. */
function checkChoices(scope: Scope, { type, expression }: Typed, choices: readonly Expression[]): void {
  for (const choice of choices) {
    const impossible = impossibleText(choice, type);
    if (!impossible) continue;
    const fact = { kind: 'impossibleText', ...impossible, subject: expression.span, span: choice.span } as const;
    scope.recordTypeError(fact, expression.span);
    scope.giveUp(choice.span);
  }
}

/** Compares two lists or two descriptors by the document's definition of "equal". Returns undefined if it has none. */
function definedEquality(scope: Scope, left: Typed, right: Typed, span: Span): Typed | undefined {
  const { library, callers } = scope;
  const { kind } = left.type;
  if (kind !== right.type.kind || (kind !== 'list' && kind !== 'descriptor')) return undefined;
  const definition = library.equalityOf(kind);
  if (!definition || callers.includes(definition)) return undefined;
  return library.bodyOf(definition).kind === 'return' && library.formalsOf(definition).length === 2
    ? { ...callRoutine(scope, definition, [left, right], span).value, type: types.BOOL }
    : scope.giveUpOn(definition, span);
}

export function equality(scope: Scope, left: Typed, right: Typed, span: Span): Typed {
  if (left.type.kind === 'wiring' || right.type.kind === 'wiring') return placeholder(types.WIRING, span);
  if (right.type.kind === 'failure') return asBoolean({ kind: 'failed', operand: left.expression, span });
  const a = asShape(left, right.type) && right.type.kind === 'list' ? scope.coerce(left, right.type) : left;
  const b = asShape(right, a.type) && a.type.kind === 'list' ? scope.coerce(right, a.type) : right;
  if (!types.fits(a.type, b.type)) {
    const sides = [a, b].map(({ expression, type }) => ({ span: expression.span, type }));
    scope.recordTypeError({ kind: 'unlikeCompared', sides, span });
    return scope.giveUp(span);
  }
  if (types.isSet(a.type) || types.isSet(b.type))
    return scope.giveUp(span, 'The reader does not compare sets. Compare sorted lists.');
  checkChoices(scope, a, [b.expression]);
  checkChoices(scope, b, [a.expression]);
  if (a.type.kind === 'bool' && b.expression.kind === 'literal') {
    return asBoolean(b.expression.value ? a.expression : tree.not(a.expression));
  }
  return definedEquality(scope, a, b, span) ?? asBoolean(tree.binary('==', a.expression, b.expression, span));
}

function membership(scope: Scope, { left, right, span }: PhraseOf<'binary'>): Typed {
  const { expression, type } = scope.translateAs(right, types.ANY_LIST);
  const item = scope.translateAs(left, types.itemOf(type));
  if (expression.kind === 'list') checkChoices(scope, item, expression.items);
  const [from, to] = expression.kind === 'builtin' && expression.name === 'range' ? expression.args : [];
  if (!from) return asBoolean(tree.binary('in', item.expression, expression, span));
  // A range may be far too long to build as a list, so membership is tested against its bounds.
  const above = tree.binary('>=', item.expression, to ? from : tree.literal(0, span), span);
  return asBoolean(tree.binary('and', above, tree.binary('<', item.expression, to ?? from, span), span));
}

/** Returns a callback for the typing rules, which translates an operand as the type they want, into `operands`. */
function translatingInto(scope: Scope, operands: Expression[]): Expect<Phrase> {
  return (phrase, wanted) => {
    const { expression, type } = scope.translateAs(phrase, wanted);
    operands.push(expression);
    return type;
  };
}

function isBuilder(phrase: Phrase): boolean {
  return phrase.kind === 'this' || (phrase.kind === 'property' && phrase.slot === 'builder');
}

export function translateBinary(scope: Scope, phrase: PhraseOf<'binary'>): Typed {
  const { operator, span } = phrase;
  if (operator === 'in') return membership(scope, phrase);
  if (operator === '==' || operator === '!=') {
    // The step tree assumes that every operand belongs to this builder, so any two builders are equal.
    if (isBuilder(phrase.left) && isBuilder(phrase.right)) {
      scope.mention(phrase.left, phrase.right);
      return asBoolean(tree.literal(operator === '==', span));
    }
    const equal = equality(scope, scope.translate(phrase.left), scope.translate(phrase.right), span);
    return operator === '==' || equal.type.kind !== 'bool' ? equal : asBoolean(tree.not(equal.expression));
  }
  const operands: Expression[] = [];
  const type = typeOfOperator(operator, [phrase.left, phrase.right], translatingInto(scope, operands));
  const [left, right] = operands as [Expression, Expression];
  return { expression: tree.binary(operator, left, right, span), type };
}

export function translateApply(scope: Scope, { name, args, span }: PhraseOf<'apply'>): Typed {
  const operands: Expression[] = [];
  const type = typeOfBuiltin(name, args, translatingInto(scope, operands));
  return { expression: tree.builtin(name, operands, span), type };
}

/** A comprehension's variable shadows any other of that name, and is not visible after it. */
export function translateComprehension(scope: Scope, phrase: PhraseOf<'comprehension'>, wanted: types.Type): Typed {
  const { name, span } = phrase.variable;
  const list = scope.translateAs(phrase.list, types.ANY_LIST);
  // The quote marks keep this name apart from the document's variables and from those of enclosing comprehensions.
  const variable = name.replace(/'*$/, "'".repeat(scope.comprehensions + 2));
  const value = { expression: tree.variable(variable, span), type: types.itemOf(list.type), row: list.row };
  const translate = (): Typed => {
    const filter = phrase.filter && scope.translateAs(phrase.filter, types.BOOL).expression;
    const item = scope.translateAs(phrase.item, types.itemOf(wanted).kind === 'bool' ? types.BOOL : types.UNKNOWN);
    const parts = { item: item.expression, variable, list: list.expression, ...(filter && { filter }) };
    return { expression: { kind: 'comprehension', ...parts, span: phrase.span }, type: types.listOf(item.type) };
  };
  const nested = (): Typed => withValue(scope, 'comprehensions', scope.comprehensions + 1, translate);
  return scope.variables.shadowing(phrase.variable, value, () => scope.pronouns.about([phrase.variable], nested));
}

/** Builds the test that a number is an integer from `min` to `max`. It leaves out the parts that always hold. */
function isIntegerIn({ expression: number, type }: Typed, min: number, max: number, span: Span): Expression {
  const parts: Expression[] = [];
  if (min > -Infinity) parts.push(tree.binary('>=', number, tree.literal(min, span), span));
  if (max < Infinity) parts.push(tree.binary('<=', number, tree.literal(max, span), span));
  if (!types.isWhole(type)) parts.push(tree.binary('==', tree.builtin('floor', [number], span), number, span));
  return parts.reduce((left, right) => tree.binary('and', left, right, span), tree.literal(true, span));
}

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
  const min = unsigned ? 0 : -count / 2;
  const test = isIntegerIn({ expression, type }, min, (unsigned ? count : count / 2) - 1, span);
  return asBoolean(test.kind === 'literal' ? scalar : test);
}

/** Translates a test against a range that the document defines. With no `term`, that is "valid dimension". */
export function translateInstance(scope: Scope, { term, value, span }: PhraseOf<'instance'>): Typed {
  const { library } = scope;
  const number = scope.coerce(scope.translate(value), types.NUMBER);
  const definition = term === undefined ? library.definitionOfWord('<dimension>') : library.terms.get(term);
  const usual = asBoolean(tree.builtin('validDimension', [number.expression], span));
  if (!definition) return usual;
  const range = rangeOf(library, definition);
  if (!range) return scope.giveUpOn(definition, span);
  const { min, max } = range;
  const { minDimension, maxDimension } = DEFAULT_TENSOR_LIMITS;
  // With the default limits the built-in is the same test, and the provers have rules for it.
  if (term === undefined && min === minDimension && max === maxDimension) return usual;
  return asBoolean(isIntegerIn(number, min, max, span));
}

export function translateFailed(scope: Scope, { operand, span }: PhraseOf<'failed'>): Typed {
  const isPronoun = operand.kind === 'it' || operand.kind === 'this';
  const subject: Phrase = isPronoun && scope.pronouns.result ? { kind: 'that', span: operand.span } : operand;
  if (subject !== operand) scope.resolution.record(operand, subject);
  const { expression, type, failures } = scope.translate(subject);
  if (type.kind === 'bool' && !failures?.length) {
    scope.recordTypeError({ kind: 'booleanAsFailure', tested: operand.span, span });
    return asBoolean(tree.not(expression));
  }
  const checked = expression.kind === 'name' ? scope.variables.byName.get(expression.name) : undefined;
  if (checked) checked.value = { ...checked.value, failures: undefined };
  return asBoolean({ kind: 'failed', operand: expression, span });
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
