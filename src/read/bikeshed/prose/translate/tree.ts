// The model's constructors, with variants that fold constants and so leave the prover fewer branches to explore.
import type { Span } from '../../../../base/source.js';
import { builtin, literal, negation } from '../../../../model/constructors.js';
import { type Expression, type Member, operandsOf, type Step } from '../../../../model/steps.js';

export * from '../../../../model/constructors.js';
export { foldedBinary as binary, negation as not } from '../../../../model/constructors.js';

/** These kinds of node, and these binary operators, can neither fault nor reject the call. */
const INERT = ['literal', 'name', 'option', 'list', 'member', 'given', 'unary', '==', '!=', 'and', 'or', 'in'];

function isInert(node: Expression): boolean {
  return INERT.includes(node.kind === 'binary' ? node.operator : node.kind) && operandsOf(node).every(isInert);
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

export function rejection(span: Span, reason: string): Step {
  return { kind: 'require', test: literal(false, span), reason, span };
}

function rejects([step, ...more]: readonly Step[]): boolean {
  return step?.kind === 'require' && step.test.kind === 'literal' && step.test.value === false && more.length === 0;
}

/** Builds an `if` step. "If A, then throw" becomes a requirement instead, whose reason is `words`, the text of A. */
export function branch(test: Expression, ifTrue: Step[], ifFalse: Step[], span: Span, words = ''): Step[] {
  if (test.kind === 'literal') return test.value ? ifTrue : ifFalse;
  if (rejects(ifTrue)) return [{ kind: 'require', test: negation(test), reason: words, span }, ...ifFalse];
  if (rejects(ifFalse)) return [{ ...(ifFalse[0] as Step), test } as Step, ...ifTrue];
  if (ifTrue.length === 0 && ifFalse.length === 0 && isInert(test)) return [];
  return [{ kind: 'if', test, ifTrue, ifFalse, span }];
}

/** Whether the expressions have more than `limit` nodes. Counting stops there, as sharing can make it exponential. */
export function isLargerThan(limit: number, roots: readonly Expression[]): boolean {
  const nodes = [...roots];
  // The loop also visits the operands that it appends.
  for (const node of nodes) if (nodes.length <= limit) nodes.push(...operandsOf(node));
  return nodes.length > limit;
}
