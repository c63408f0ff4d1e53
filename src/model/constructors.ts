// Constructors for the step tree. A span that is left out is taken from the node's first operand.
import type { Span } from '../base/source.js';
import type { BuiltinName } from './builtins.js';
import type { BinaryOperator, Expression, ExpressionOf, Member, Step } from './steps.js';
import { isList, type Value } from './value.js';

export function literal(value: ExpressionOf<'literal'>['value'], span: Span): Expression {
  return { kind: 'literal', value, span };
}

export function variable(name: string, span: Span): Expression {
  return { kind: 'name', name, span };
}

export function list(items: readonly Expression[], span: Span): Expression {
  return { kind: 'list', items, span };
}

/** The expression for a default or another fixed value, which may be a list. */
export function constant(value: Value, span: Span): Expression {
  if (!isList(value)) return literal(value as ExpressionOf<'literal'>['value'], span);
  return { kind: 'list', items: value.map((item) => constant(item, span)), span };
}

export function itemAt(list: Expression, index: Expression): Expression {
  return { kind: 'index', list, index, span: list.span };
}

export function member(tensor: Expression, member: Member, span = tensor.span): Expression {
  return { kind: 'member', tensor, member, span };
}

export function given(operand: Expression): Expression {
  return { kind: 'given', operand, span: operand.span };
}

export function builtin(name: BuiltinName, args: readonly Expression[], span: Span): Expression {
  return { kind: 'builtin', name, args, span };
}

export function conditional(test: Expression, ifTrue: Expression, ifFalse: Expression, span = test.span): Expression {
  return { kind: 'conditional', test, ifTrue, ifFalse, span };
}

export function binary(operator: BinaryOperator, left: Expression, right: Expression, span = left.span): Expression {
  return { kind: 'binary', operator, left, right, span };
}

/** Joins one or more operands from the left, as in `a and b and c`. */
export function chain(operator: BinaryOperator, operands: readonly Expression[]): Expression {
  return operands.reduce((left, right) => binary(operator, left, right));
}

/** Undoes `chain`: it lists the operands of `a and b and c`, however they are grouped. */
export function chainOf(operator: BinaryOperator, node: Expression): [Expression, ...Expression[]] {
  if (node.kind !== 'binary' || node.operator !== operator) return [node];
  return [...chainOf(operator, node.left), ...chainOf(operator, node.right)];
}

/** Swaps the sides of a comparison, so that `0 < k` becomes `k > 0`. Any other node stays as it is. */
export function mirrored(node: Expression): Expression {
  if (node.kind !== 'binary' || !(node.operator in OPPOSITE_COMPARISONS)) return node;
  const operator = node.operator.replace(/[<>]/, (sign) => (sign === '<' ? '>' : '<')) as BinaryOperator;
  return binary(operator, node.right, node.left, node.span);
}

/** Like `binary`, but it folds a boolean literal away: `true and x` is `x`, and `false and x` is `false`. */
export function foldedBinary(operator: BinaryOperator, left: Expression, right: Expression, span: Span): Expression {
  if (operator === 'and' || operator === 'or') {
    const neutral = operator === 'and';
    if (left.kind === 'literal' && typeof left.value === 'boolean') return left.value === neutral ? right : left;
    if (right.kind === 'literal' && right.value === neutral) return left;
  }
  return binary(operator, left, right, span);
}

export function not(operand: Expression, span = operand.span): Expression {
  return { kind: 'unary', operator: 'not', operand, span };
}

/** For each comparison, the one that holds exactly where it does not. */
export const OPPOSITE_COMPARISONS: Readonly<Partial<Record<BinaryOperator, BinaryOperator>>> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>=': '<',
  '>': '<=',
  '<=': '>',
};

/**
 * The opposite of a test, with the negation pushed inwards: `a < b and c` becomes `a >= b or not c`.
 * `negateAtom` negates each part that has no opposite of its own, such as `c`.
 */
export function negation(test: Expression, negateAtom: (atom: Expression) => Expression = not): Expression {
  const { span } = test;
  const negate = (part: Expression): Expression => negation(part, negateAtom);
  if (test.kind === 'literal') return literal(!test.value, span);
  if (test.kind === 'unary' && test.operator === 'not') return test.operand;
  if (test.kind === 'binary') {
    const { operator, left, right } = test;
    if (operator === 'and' || operator === 'or')
      return foldedBinary(operator === 'and' ? 'or' : 'and', negate(left), negate(right), span);
    const opposite = OPPOSITE_COMPARISONS[operator];
    if (opposite) return binary(opposite, left, right, span);
  }
  if (test.kind === 'builtin' && (test.name === 'any' || test.name === 'all')) {
    const [tests] = test.args;
    if (tests?.kind === 'comprehension')
      return builtin(test.name === 'any' ? 'all' : 'any', [{ ...tests, item: negate(tests.item) }], span);
  }
  return negateAtom(test);
}

/** A body that only returns `value`. It lets the functions that walk steps walk a single expression. */
export function returning(value: Expression): Step[] {
  return [{ kind: 'return', value, span: value.span }];
}
