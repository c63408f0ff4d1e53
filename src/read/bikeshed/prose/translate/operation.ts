// Arithmetic, comparisons, functions, quantifiers and tests against the table.

import type { Span } from '../../../../base/source.js';
import type { Phrase, PhraseOf } from '../../../../english/phrases.js';
import type { Expression } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { type Expect, strangeText, typeOfBuiltin, typeOfOperator } from '../../../../model/typing.js';
import { coerce, evidently, expected, mention, test, translate, translateAs } from './phrase.js';
import { topicsOf } from './pronouns.js';
import type { Scope, Typed } from './scope.js';
import { definedEquality } from './terms.js';
import * as tree from './tree.js';

/** A value of an enum can never equal a string that the enum lacks. */
function checkChoices(scope: Scope, { type, expression }: Typed, choices: readonly Expression[]): void {
  for (const choice of choices) {
    const strange = strangeText(choice, type);
    if (!strange) continue;
    const fact = { kind: 'strangeText', ...strange, subject: expression.span, span: choice.span } as const;
    scope.recordMisfit(fact, expression.span);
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
  if (types.isSet(a.type) || types.isSet(b.type)) return scope.giveUp(span, 'The reader does not compare sets.');
  checkChoices(scope, a, [b.expression]);
  checkChoices(scope, b, [a.expression]);
  if (a.type.kind === 'bool' && b.expression.kind === 'literal') {
    return test(b.expression.value ? a.expression : tree.not(a.expression));
  }
  return definedEquality(scope, a, b, span) ?? test(tree.binary('==', a.expression, b.expression, span));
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

/** Translates each operand as its type is asked for. */
function translatingInto(scope: Scope, operands: Expression[]): Expect<Phrase> {
  return (phrase, wanted) => {
    const { expression, type } = translateAs(scope, phrase, wanted);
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
    // Shapes are those of a call whose operands are all the builder's own.
    if (isBuilder(phrase.left) && isBuilder(phrase.right)) {
      mention(scope, [phrase.left, phrase.right]);
      return test(tree.literal(operator === '==', span));
    }
    const equal = equality(scope, translate(scope, phrase.left), translate(scope, phrase.right), span);
    return operator === '==' || equal.type.kind !== 'bool' ? equal : test(tree.not(equal.expression));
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

/** Its variable hides any other of that name, and ends with it. */
export function translateComprehension(scope: Scope, phrase: PhraseOf<'comprehension'>): Typed {
  const { name, span } = phrase.variable;
  const list = translateAs(scope, phrase.list, types.ANY_LIST);
  const hidden = scope.variables.get(name);
  // No variable of the steps can be spelt so.
  const bound: Expression = { kind: 'name', name: `${name}''`, span };
  const value = { expression: bound, type: types.itemOf(list.type), row: list.row };
  scope.variables.set(name, { name, span, origin: 'step', value, present: true, read: true });
  const [filter, item] = scope.within(
    { topics: [...topicsOf(scope, [phrase.variable]), ...scope.topics] },
    () =>
      [
        phrase.filter && translateAs(scope, phrase.filter, types.BOOL).expression,
        translate(scope, phrase.item),
      ] as const,
  );
  if (hidden) scope.variables.set(name, hidden);
  else scope.variables.delete(name);
  const parts = { item: item.expression, variable: bound.name, list: list.expression, ...(filter && { filter }) };
  return { expression: { kind: 'comprehension', ...parts, span: phrase.span }, type: types.listOf(item.type) };
}

/** "X is one of its allowed data types". The operator's own table decides, wherever the link leads. */
export function translateAllowed(scope: Scope, { column, value, owner, link, span }: PhraseOf<'allowed'>): Typed {
  if (link) scope.record({ kind: 'tableLink', id: link.target ?? '', span: link.span });
  const subject = translate(scope, value);
  const output = scope.translation.operator.table?.outputs[0]?.name ?? 'output';
  const row = owner === 'output' ? output : (owner ? translate(scope, owner) : subject).row;
  const expression = expected(scope, subject, column === 'types' ? types.TEXT : types.NUMBER);
  if (row === undefined) return scope.giveUp(span, 'It is not clear which row of the table is meant.');
  return test({ kind: 'allows', row, column, value: expression, span });
}
