// Arithmetic, comparisons, functions and quantifiers.

import type { Span } from '../../../../base/source.js';
import type { Phrase, PhraseOf } from '../../../../english/phrases.js';
import type { BuiltinName, Expression } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { coerce, evidently, expected, test, translate, translateAs } from './phrase.js';
import type { Scope, Typed } from './scope.js';
import * as tree from './tree.js';

/** A value of an enum can never equal a string that the enum lacks. */
function checkChoices(scope: Scope, { type, expression }: Typed, choices: readonly Expression[]): void {
  if (type.kind !== 'text' || !type.values) return;
  for (const choice of choices) {
    if (choice.kind !== 'literal' || typeof choice.value !== 'string' || type.values.includes(choice.value)) continue;
    scope.record({
      kind: 'strangeText',
      text: choice.value,
      subject: expression.span,
      values: type.values,
      span: choice.span,
    });
    scope.giveUp(choice.span);
  }
}

export function equality(scope: Scope, left: Typed, right: Typed, span: Span): Typed {
  if (left.type.kind === 'wiring' || right.type.kind === 'wiring')
    return { expression: { kind: 'absent', span }, type: types.WIRING };
  if (right.type.kind === 'failure') return test(tree.failed(left.expression, span));
  const a = evidently(left, right.type) && right.type.kind === 'list' ? coerce(scope, left, right.type) : left;
  const b = evidently(right, a.type) && a.type.kind === 'list' ? coerce(scope, right, a.type) : right;
  if (!types.fits(a.type, b.type)) {
    const sides = [a, b].map(({ expression, type }) => ({ span: expression.span, type }));
    scope.recordMisfit({ kind: 'unlikeCompared', sides, span });
    return scope.giveUp(span);
  }
  checkChoices(scope, a, [b.expression]);
  checkChoices(scope, b, [a.expression]);
  if (a.type.kind === 'bool' && b.expression.kind === 'literal') {
    return test(b.expression.value ? a.expression : tree.not(a.expression));
  }
  return test(tree.binary('==', a.expression, b.expression, span));
}

function membership(scope: Scope, { left, right, span }: PhraseOf<'binary'>): Typed {
  const list = translateAs(scope, right, types.ANY_LIST);
  const item = translateAs(scope, left, types.itemOf(list.type));
  const { expression } = list;
  if (expression.kind === 'list') checkChoices(scope, item, expression.items);
  const [from, to] = expression.kind === 'builtin' && expression.name === 'range' ? expression.args : [];
  if (!from) return test(tree.binary('in', item.expression, expression, span));
  // A range may be far too long to build.
  const above = tree.binary('>=', item.expression, to ? from : tree.literal(0, span), span);
  return test(tree.binary('and', above, tree.binary('<', item.expression, to ?? from, span), span));
}

export function translateBinary(scope: Scope, phrase: PhraseOf<'binary'>): Typed {
  const { operator, span } = phrase;
  if (operator === 'in') return membership(scope, phrase);
  if (operator === '==' || operator === '!=') {
    const equal = equality(scope, translate(scope, phrase.left), translate(scope, phrase.right), span);
    return operator === '==' || equal.type.kind !== 'bool' ? equal : test(tree.not(equal.expression));
  }
  const wanted = operator === 'and' || operator === 'or' ? types.BOOL : types.NUMBER;
  const left = translateAs(scope, phrase.left, wanted);
  const right = translateAs(scope, phrase.right, wanted);
  const expression = tree.binary(operator, left.expression, right.expression, span);
  if (!'+-*/%'.includes(operator)) return test(expression);
  const whole = operator !== '/' && types.isWhole(left.type) && types.isWhole(right.type);
  return { expression, type: whole ? types.INTEGER : types.NUMBER };
}

function resultKind(name: BuiltinName, args: readonly Typed[]): types.Type {
  const [first = types.UNKNOWN, ...others] = args.map(({ type }) => type);
  if (name === 'isList' || name === 'distinct') return types.BOOL;
  if (name === 'floor' || name === 'ceil') return types.INTEGER;
  if (name === 'range') return types.SHAPE;
  if (name === 'concat') return others.reduce(types.join, first);
  if (name === 'take' || name === 'drop' || name === 'reverse') return first;
  return types.isWhole(others.length ? others.reduce(types.join, first) : types.itemOf(first))
    ? types.INTEGER
    : types.NUMBER;
}

function argumentKind({ name, args }: PhraseOf<'apply'>, index: number): types.Type {
  if (name === 'isList') return types.UNKNOWN;
  if (name === 'take' || name === 'drop') return index === 0 ? types.ANY_LIST : types.NUMBER;
  if (name === 'concat' || name === 'reverse' || name === 'distinct') return types.ANY_LIST;
  return name === 'floor' || name === 'ceil' || args.length > 1 ? types.NUMBER : types.SHAPE;
}

export function translateApply(scope: Scope, phrase: PhraseOf<'apply'>): Typed {
  const { name, span } = phrase;
  const args = phrase.args.map((arg, index) => translateAs(scope, arg, argumentKind(phrase, index)));
  const expressions = args.map(({ expression }) => expression);
  return { expression: tree.builtin(name, expressions, span), type: resultKind(name, args) };
}

export function translateFailed(scope: Scope, { operand, span }: PhraseOf<'failed'>): Typed {
  const isPronoun = operand.kind === 'it' || operand.kind === 'this';
  const subject: Phrase = isPronoun && scope.result ? { kind: 'that', span: operand.span } : operand;
  const value = translate(scope, subject);
  if (value.type.kind === 'bool' && !value.failures?.length) {
    scope.recordMisfit({ kind: 'booleanAsFailure', tested: operand.span, span });
    return test(tree.not(value.expression));
  }
  const { expression } = value;
  const checked = expression.kind === 'name' ? scope.variables.get(expression.name) : undefined;
  if (checked) checked.value = { ...checked.value, failures: undefined };
  return test(tree.failed(expression, span));
}

export function translateQuantified(scope: Scope, phrase: PhraseOf<'quantified'>): Typed {
  const { quantifier, paired, span } = phrase;
  const list = translateAs(scope, phrase.list, types.ANY_LIST);
  // No variable of the steps can be spelt so.
  const variable = `${paired ? 'index' : 'item'}${"'".repeat(scope.items.length + 2)}`;
  const at = phrase.list.span;
  const bound: Expression = { kind: 'name', name: variable, span: at };
  const expression: Expression = paired ? { kind: 'index', list: list.expression, index: bound, span: at } : bound;
  scope.items.push({
    item: { expression, type: types.itemOf(list.type), row: list.row },
    position: paired ? bound : undefined,
  });
  const item = expected(scope, translate(scope, phrase.test), types.BOOL);
  scope.items.pop();
  const over = paired ? tree.builtin('range', [tree.builtin('size', [list.expression], at)], at) : list.expression;
  return test(tree.builtin(quantifier, [{ kind: 'comprehension', item, variable, list: over, span }], span));
}
