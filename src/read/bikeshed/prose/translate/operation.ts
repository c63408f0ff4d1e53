// Arithmetic, comparisons, functions and quantifiers.

import type { Span } from '../../../../base/source.js';
import { didYouMean } from '../../../../base/wording.js';
import type { Phrase, PhraseOf } from '../../../../english/phrases.js';
import type { BuiltinName, Expression } from '../../../../model/steps.js';
import * as kinds from '../kinds.js';
import { coerce, evidently, expected, quote, test, translate, translateAs } from './phrase.js';
import type { Scope, Typed } from './scope.js';
import * as tree from './tree.js';

/** A value of an enum can never equal a string that the enum lacks. */
function checkChoices(scope: Scope, { kind, expression }: Typed, choices: readonly Expression[]): void {
  if (kind.is !== 'string' || !kind.values) return;
  for (const choice of choices) {
    if (choice.kind !== 'literal' || typeof choice.value !== 'string' || kind.values.includes(choice.value)) continue;
    const hint = didYouMean(choice.value, kind.values) || ` Its values are ${kind.values.join(', ')}.`;
    scope.fail({
      rule: 'unknown-name',
      span: choice.span,
      message: `${quote(scope, expression.span)} is never "${choice.value}".${hint}`,
    });
  }
}

export function equality(scope: Scope, left: Typed, right: Typed, span: Span): Typed {
  if (left.kind.is === 'wiring' || right.kind.is === 'wiring')
    return { expression: { kind: 'absent', span }, kind: kinds.WIRING };
  if (right.kind.is === 'failure') return test(tree.failed(left.expression, span));
  const a = evidently(left, right.kind) && right.kind.is === 'list' ? coerce(scope, left, right.kind) : left;
  const b = evidently(right, a.kind) && a.kind.is === 'list' ? coerce(scope, right, a.kind) : right;
  if (!kinds.fits(a.kind, b.kind)) {
    const [first, second] = [a, b].map(
      ({ expression, kind }) => `${quote(scope, expression.span)}, which is ${kinds.describeKind(kind)}`,
    );
    return scope.fail({
      rule: 'step-fault',
      span,
      message: `The step compares ${first}, with ${second}. They are never equal.`,
    });
  }
  checkChoices(scope, a, [b.expression]);
  checkChoices(scope, b, [a.expression]);
  if (a.kind.is === 'boolean' && b.expression.kind === 'literal') {
    return test(b.expression.value ? a.expression : tree.not(a.expression));
  }
  return test(tree.binary('==', a.expression, b.expression, span));
}

function membership(scope: Scope, { left, right, span }: PhraseOf<'binary'>): Typed {
  const list = translateAs(scope, right, kinds.LIST);
  const item = translateAs(scope, left, kinds.itemOf(list.kind));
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
    return operator === '==' || equal.kind.is !== 'boolean' ? equal : test(tree.not(equal.expression));
  }
  const wanted = operator === 'and' || operator === 'or' ? kinds.BOOLEAN : kinds.NUMBER;
  const left = translateAs(scope, phrase.left, wanted);
  const right = translateAs(scope, phrase.right, wanted);
  const expression = tree.binary(operator, left.expression, right.expression, span);
  if (!'+-*/%'.includes(operator)) return test(expression);
  const whole = operator !== '/' && kinds.isWhole(left.kind) && kinds.isWhole(right.kind);
  return { expression, kind: whole ? kinds.INTEGER : kinds.NUMBER };
}

function resultKind(name: BuiltinName, args: readonly Typed[]): kinds.Kind {
  const [first = kinds.UNKNOWN, ...others] = args.map(({ kind }) => kind);
  if (name === 'isList' || name === 'distinct') return kinds.BOOLEAN;
  if (name === 'floor' || name === 'ceil') return kinds.INTEGER;
  if (name === 'range') return kinds.SHAPE;
  if (name === 'concat') return others.reduce(kinds.join, first);
  if (name === 'take' || name === 'drop' || name === 'reverse') return first;
  return kinds.isWhole(others.length ? others.reduce(kinds.join, first) : kinds.itemOf(first))
    ? kinds.INTEGER
    : kinds.NUMBER;
}

function argumentKind({ name, args }: PhraseOf<'apply'>, index: number): kinds.Kind {
  if (name === 'isList') return kinds.UNKNOWN;
  if (name === 'take' || name === 'drop') return index === 0 ? kinds.LIST : kinds.NUMBER;
  if (name === 'concat' || name === 'reverse' || name === 'distinct') return kinds.LIST;
  return name === 'floor' || name === 'ceil' || args.length > 1 ? kinds.NUMBER : kinds.SHAPE;
}

export function translateApply(scope: Scope, phrase: PhraseOf<'apply'>): Typed {
  const { name, span } = phrase;
  const args = phrase.args.map((arg, index) => translateAs(scope, arg, argumentKind(phrase, index)));
  const expressions = args.map(({ expression }) => expression);
  return { expression: tree.builtin(name, expressions, span), kind: resultKind(name, args) };
}

export function translateFailed(scope: Scope, { operand, span }: PhraseOf<'failed'>): Typed {
  const isPronoun = operand.kind === 'it' || operand.kind === 'this';
  const subject: Phrase = isPronoun && scope.result ? { kind: 'that', span: operand.span } : operand;
  const value = translate(scope, subject);
  if (value.kind.is === 'boolean' && !value.failures?.length) {
    const message = `${quote(scope, operand.span)} gives true or false, never failure. Test whether it returns false.`;
    scope.report({ rule: 'step-fault', span, message });
    return test(tree.not(value.expression));
  }
  const { expression } = value;
  const checked = expression.kind === 'name' ? scope.variables.get(expression.name) : undefined;
  if (checked) checked.value = { ...checked.value, failures: undefined };
  return test(tree.failed(expression, span));
}

export function translateQuantified(scope: Scope, phrase: PhraseOf<'quantified'>): Typed {
  const { quantifier, paired, span } = phrase;
  const list = translateAs(scope, phrase.list, kinds.LIST);
  // No variable of the steps can be spelt so.
  const variable = `${paired ? 'index' : 'item'}${"'".repeat(scope.items.length + 2)}`;
  const at = phrase.list.span;
  const bound: Expression = { kind: 'name', name: variable, span: at };
  const expression: Expression = paired ? { kind: 'index', list: list.expression, index: bound, span: at } : bound;
  scope.items.push({
    item: { expression, kind: kinds.itemOf(list.kind), row: list.row },
    position: paired ? bound : undefined,
  });
  const item = expected(scope, translate(scope, phrase.test), kinds.BOOLEAN);
  scope.items.pop();
  const over = paired ? tree.builtin('range', [tree.builtin('size', [list.expression], at)], at) : list.expression;
  return test(tree.builtin(quantifier, [{ kind: 'comprehension', item, variable, list: over, span }], span));
}
