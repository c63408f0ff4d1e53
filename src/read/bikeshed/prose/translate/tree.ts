// Constructors for the step tree. They fold constants, which leaves the prover fewer branches to explore.
import type { Span } from '../../../../base/source.js';
import {
  type BinaryOperator,
  builtin,
  type Expression,
  literal,
  type Member,
  OPPOSITE_COMPARISONS,
  operandsOf,
  type Step,
} from '../../../../model/steps.js';

export { builtin, literal };

function isLiteral(node: Expression, value: number | boolean): boolean {
  return node.kind === 'literal' && node.value === value;
}

export function binary(operator: BinaryOperator, left: Expression, right: Expression, span: Span): Expression {
  if (operator === 'and' || operator === 'or') {
    const neutral = operator === 'and';
    if (isLiteral(left, neutral)) return right;
    if (isLiteral(left, !neutral) || isLiteral(right, neutral)) return left;
  }
  return { kind: 'binary', operator, left, right, span };
}

export function not(node: Expression): Expression {
  const { span } = node;
  if (node.kind === 'literal') return literal(!node.value, span);
  if (node.kind === 'unary' && node.operator === 'not') return node.operand;
  if (node.kind === 'binary') {
    const { operator, left, right } = node;
    if (operator === 'and' || operator === 'or')
      return binary(operator === 'and' ? 'or' : 'and', not(left), not(right), span);
    const opposite = OPPOSITE_COMPARISONS[operator];
    if (opposite) return binary(opposite, left, right, span);
  }
  if (
    node.kind === 'builtin' &&
    (node.name === 'any' || node.name === 'all') &&
    node.args[0]?.kind === 'comprehension'
  ) {
    return builtin(node.name === 'any' ? 'all' : 'any', [{ ...node.args[0], item: not(node.args[0].item) }], span);
  }
  return { kind: 'unary', operator: 'not', operand: node, span };
}

/** Whether evaluating the expression can neither fault nor reject the call. */
function isInert(node: Expression): boolean {
  if (node.kind === 'binary')
    return ['==', '!=', 'and', 'or', 'in'].includes(node.operator) && operandsOf(node).every(isInert);
  return (
    ['literal', 'name', 'option', 'list', 'member', 'given', 'unary'].includes(node.kind) &&
    operandsOf(node).every(isInert)
  );
}

export function member(tensor: Expression, name: Member, span: Span): Expression {
  const [type, shape] =
    tensor.kind === 'builtin' && tensor.name === 'tensor' && tensor.args.every(isInert) ? tensor.args : [];
  if (type && name === 'type') return { ...type, span };
  if (shape && name === 'shape') return { ...shape, span, asWritten: { kind: 'member', tensor, member: name, span } };
  return { kind: 'member', tensor, member: name, span };
}

/** Rebuilds a tensor from its type and shape, so that a finding about either points at the step that makes the copy. */
export function copy(of: Expression, span: Span): Expression {
  return isInert(of) ? builtin('tensor', [member(of, 'type', span), member(of, 'shape', span)], span) : of;
}

/** Marks a value as a fresh copy, so that the aliasing analysis does not take it for the original. */
export function clone(of: Expression): Expression {
  return { ...of, asWritten: builtin('concat', [of], of.span) };
}

export function orFailure(test: Expression, value: Expression, span: Span): Expression {
  return { kind: 'conditional', test, ifTrue: value, ifFalse: { kind: 'failure', span }, span };
}

export function failed(operand: Expression, span: Span): Expression {
  return { kind: 'failed', operand, span };
}

export function rejection(span: Span, reason: string): Step {
  return { kind: 'require', test: literal(false, span), reason, span };
}

function rejects([step, ...more]: readonly Step[]): boolean {
  return step?.kind === 'require' && isLiteral(step.test, false) && more.length === 0;
}

/** Builds an `if` step. "If A, then throw" becomes a requirement instead, whose reason is `words`, the text of A. */
export function branch(
  test: Expression,
  ifTrue: readonly Step[],
  ifFalse: readonly Step[],
  span: Span,
  words: string,
): Step[] {
  if (test.kind === 'literal') return [...(test.value ? ifTrue : ifFalse)];
  if (rejects(ifTrue)) return [{ kind: 'require', test: not(test), reason: words, span }, ...ifFalse];
  if (rejects(ifFalse)) return [{ ...(ifFalse[0] as Step), test } as Step, ...ifTrue];
  if (ifTrue.length === 0 && ifFalse.length === 0 && isInert(test)) return [];
  return [{ kind: 'if', test, ifTrue, ifFalse, span }];
}

/**
 * Whether the expressions have more than `limit` nodes. Shared subtrees can make the full count exponential, so it
 * stops at the limit.
 */
export function isLargerThan(limit: number, roots: readonly Expression[]): boolean {
  const pending = [...roots];
  for (let count = 0; count <= limit; count++) {
    const node = pending.pop();
    if (!node) return false;
    pending.push(...operandsOf(node));
  }
  return true;
}
