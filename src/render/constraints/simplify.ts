// Simplifies an expression after a caller's arguments are put in, so that `[a, b][0]` reads as `a`.
import { binary, conditional, itemAt, literal, mirrored, negation } from '../../model/constructors.js';
import { type Expression, isBuiltin, operandsOf } from '../../model/steps.js';

export const isLiteral = (node: Expression, value: boolean): boolean => node.kind === 'literal' && node.value === value;

const isText = (node: Expression): node is Expression & { value: string } =>
  node.kind === 'literal' && typeof node.value === 'string';

/** Whether the node is an integer that is small enough for sums to be exact. */
function isSmall(node: Expression): node is Expression & { value: number } {
  return node.kind === 'literal' && Number.isInteger(node.value) && Math.abs(Number(node.value)) < 2 ** 32;
}

/** Builds a conditional. A branch that is `true` or `false` turns it into `and` or `or`. */
export function choice(test: Expression, ifTrue: Expression, ifFalse: Expression): Expression {
  if (test.kind === 'literal') return test.value ? ifTrue : ifFalse;
  for (const value of [true, false]) {
    const operator = value ? 'or' : 'and';
    const [holds, fails] = value ? [test, negation(test)] : [negation(test), test];
    if (isLiteral(ifTrue, value)) {
      if (ifFalse.kind === 'literal') return ifFalse.value === value ? ifTrue : holds;
      return binary(operator, holds, ifFalse);
    }
    if (isLiteral(ifFalse, value) && ifTrue.kind !== 'literal') return binary(operator, fails, ifTrue);
  }
  return conditional(test, ifTrue, ifFalse);
}

/** Adds a number, and merges it with one that `node` is or ends in. */
export function plus(node: Expression, number: number): Expression {
  if (isSmall(node)) return literal(node.value + number, node.span);
  if (node.kind === 'binary' && (node.operator === '+' || node.operator === '-') && isSmall(node.right))
    return plus(node.left, number + (node.operator === '+' ? node.right.value : -node.right.value));
  return number === 0 ? node : binary(number < 0 ? '-' : '+', node, literal(Math.abs(number), node.span));
}

/** Simplifies the node itself. Its operands must be simplified already. */
export function simplified(node: Expression): Expression {
  const { span } = node;
  if (node.kind === 'unary' && node.operator === 'not') return negation(node.operand);
  if (node.kind === 'member' && isBuiltin(node.tensor, 'tensor'))
    return operandsOf(node.tensor)[['type', 'shape'].indexOf(node.member)] ?? node;
  if (node.kind === 'builtin' && node.name === 'size') {
    const [list] = node.args;
    if (list?.kind === 'list') return literal(list.items.length, span);
    if (list?.kind === 'member' && list.member === 'shape') return { ...list, member: 'rank' };
  }
  if (node.kind === 'index' && node.index.kind === 'literal') {
    const { list, index } = node;
    if (list.kind === 'list') return list.items[Number(index.value)] ?? node;
    const [whole, count] = isBuiltin(list, 'drop') ? operandsOf(list) : [];
    if (whole && count) return itemAt(whole, plus(count, Number(index.value)));
    if (list.kind !== 'conditional') return node;
    return choice(list.test, simplified(itemAt(list.ifTrue, index)), simplified(itemAt(list.ifFalse, index)));
  }
  if (node.kind !== 'binary') return node;
  const { operator, left, right } = node;
  if (operator === 'and') return choice(left, right, literal(false, span));
  if (operator === 'or') return choice(left, literal(true, span), right);
  if ((operator === '+' || operator === '-') && isSmall(right)) return plus(node, 0);
  if (operator === 'in' && isText(left) && right.kind === 'list' && right.items.every(isText))
    return literal(right.items.map(({ value }) => value).includes(left.value), span);
  if (/[<>]/.test(operator) && isSmall(left) && isSmall(right)) {
    const order = left.value < right.value ? '<' : '>';
    return literal(operator.includes(left.value === right.value ? '=' : order), span);
  }
  // A variable reads better before the number that it is compared with.
  if (/[<>]/.test(operator) && /literal|unary/.test(left.kind) && right.kind !== 'literal') return mirrored(node);
  const isPlain = left.kind === 'literal' && right.kind === 'literal' && typeof left.value !== 'object';
  if (!isPlain || (operator !== '==' && operator !== '!=')) return node;
  return literal((left.value === right.value) === (operator === '=='), span);
}
